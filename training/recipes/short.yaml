# skill-sgcm.yaml on a short schedule, scored on validation data: for comparing labels.
base_model: facebook/bart-base
dataset: fairytaleqa
max_train_samples: 1200

label_rule: paper
eta: 0.51
salience_mode: hard
mark_answers: false
length_penalty: 0.6

lora_rank: 32
lora_alpha: 64
learning_rate: 4.0e-4
warmup_steps: 10
per_device_train_batch_size: 8
num_train_epochs: 1

logging_steps: 20
save_steps: 100

plain_search: true
metrics: [coco, q_bleu, hcd, salience]
