# The shipped writer. Run writer-1.yaml to writer-3.yaml first: this trains their adapter further.
base_model: runs/writer-3
items: [items-3.jsonl, items-4.jsonl, items-5.jsonl]

lora_rank: 32
lora_alpha: 64
frozen_encoder_layers: 2
int8_frozen: true
data_license: cc-by-sa-4.0
data_language: en
learning_rate: 2.5e-4
warmup_steps: 20
weight_decay: 0.01
per_device_train_batch_size: 16
num_train_epochs: 1
seed: 44

logging_steps: 20
save_steps: 100
save_total_limit: 2
