# The judge's second stage: the first writer's candidates, and the traps.
earlier_judge: runs/judge-1
candidates: [candidates-1.jsonl, traps.jsonl]
items: [items-2.jsonl, items-3.jsonl]
constructed: 500

data_license: cc-by-sa-4.0
data_language: en
learning_rate: 4.0e-4
lr_scheduler_type: constant_with_warmup
warmup_steps: 10
weight_decay: 0.01
per_device_train_batch_size: 16
num_train_epochs: 1
seed: 43

logging_steps: 20
save_steps: 100
save_total_limit: 2
