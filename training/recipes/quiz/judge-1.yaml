# The judge's first stage.
candidates: [candidates-0.jsonl]
items: [items-1.jsonl, items-2.jsonl]
constructed: 1500

data_license: cc-by-sa-4.0
data_language: en
learning_rate: 4.0e-4
lr_scheduler_type: constant_with_warmup
warmup_steps: 20
weight_decay: 0.01
per_device_train_batch_size: 12
num_train_epochs: 1
seed: 42

logging_steps: 20
save_steps: 100
save_total_limit: 2
