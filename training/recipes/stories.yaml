# The default: questions about stories. It is the first stage of the shipped checkpoint.
base_model: facebook/bart-base
dataset: fairytaleqa

label_rule: always
eta: 0.51
predicted_salience_share: 0.5
mark_answers: true
skill_share: 0.12
untyped_share: 0.15
neighbour_share: 0.35
salience_mode: soft
length_penalty: 0.6

lora_rank: 32
lora_alpha: 64
learning_rate: 5.0e-4
warmup_steps: 60
weight_decay: 0.01
per_device_train_batch_size: 16
num_train_epochs: 3
seed: 42

logging_steps: 20
save_steps: 100
save_total_limit: 2
