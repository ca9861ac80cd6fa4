# The shipped judge. Run judge-1.yaml to judge-5.yaml first: this trains their adapter further.
earlier_judge: runs/judge-5
# Stories, policies, lectures, papers and traps, and some items so that options are not forgotten.
candidates: [candidates-4.jsonl, traps-2.jsonl]
items: [items-2.jsonl, items-4.jsonl]
constructed: 200

data_license: cc-by-sa-4.0
data_language: en
learning_rate: 2.5e-4
warmup_steps: 10
weight_decay: 0.01
per_device_train_batch_size: 16
num_train_epochs: 1
seed: 47

logging_steps: 20
save_steps: 100
save_total_limit: 2
