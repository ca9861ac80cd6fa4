# Table 1's baseline, with LoRA. It differs from skill-sgcm.yaml in use_salience alone.
base_model: facebook/bart-base
dataset: fairytaleqa

use_salience: false
label_rule: paper
eta: 0.51
salience_mode: hard
mark_answers: false
length_penalty: 0.6

lora_rank: 32
lora_alpha: 64
learning_rate: 4.0e-4
warmup_steps: 30
per_device_train_batch_size: 16
num_train_epochs: 2

logging_steps: 20
save_steps: 100

do_predict: true
plain_search: true
precision: fp32
metrics: [coco, bertscore, q_bleu, sacrebleu, hcd, salience]
