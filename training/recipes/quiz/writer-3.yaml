# The third stage of the quiz's writer.
base_model: runs/writer-2
items: [items-1.jsonl, items-2.jsonl, items-3.jsonl]

lora_rank: 32
lora_alpha: 64
frozen_encoder_layers: 2
int8_frozen: true
data_license: cc-by-sa-4.0
data_language: en
learning_rate: 5.0e-4
warmup_steps: 20
weight_decay: 0.01
per_device_train_batch_size: 16
num_train_epochs: 1
seed: 43

logging_steps: 20
save_steps: 100
save_total_limit: 2
