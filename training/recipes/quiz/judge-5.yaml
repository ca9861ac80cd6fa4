# The judge's fifth stage.
earlier_judge: runs/judge-4
# The last round is closest to what the judge will meet, and new to it, so it is read twice.
candidates: [candidates-2.jsonl, candidates-3.jsonl, candidates-3.jsonl, traps.jsonl]
items: [items-2.jsonl, items-3.jsonl]
constructed: 300

data_license: cc-by-sa-4.0
data_language: en
learning_rate: 4.0e-4
warmup_steps: 10
weight_decay: 0.01
per_device_train_batch_size: 16
num_train_epochs: 1
seed: 45

logging_steps: 20
save_steps: 100
save_total_limit: 2
