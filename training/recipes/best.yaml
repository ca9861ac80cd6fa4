# Our best system: a large SGCM that two cores can train, in consensus with the run of stories.yaml.
base_model: facebook/bart-large-cnn
dataset: fairytaleqa

label_rule: always
eta: 0.51
predicted_salience_share: 0.5
mark_answers: true
salience_mode: soft
length_penalty: 0.6

lora_rank: 32
lora_alpha: 64
frozen_encoder_layers: 6
learning_rate: 3.0e-4
warmup_steps: 30
per_device_train_batch_size: 8
num_train_epochs: 1
seed: 1

logging_steps: 20
save_steps: 100

do_predict: true
voters: [runs/stories]
metrics: [coco, bertscore, q_bleu, sacrebleu, hcd]
