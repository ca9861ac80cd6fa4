# The judge's fourth stage: the earlier rounds again.
earlier_judge: runs/judge-3
candidates: [candidates-1.jsonl, candidates-2.jsonl]

data_license: cc-by-sa-4.0
data_language: en
learning_rate: 4.0e-4
lr_scheduler_type: constant_with_warmup
warmup_steps: 10
weight_decay: 0.01
per_device_train_batch_size: 16
num_train_epochs: 1
seed: 46

logging_steps: 20
save_steps: 100
save_total_limit: 2
