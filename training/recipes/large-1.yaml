# The first stage of sgcm-bart-large: stories and SQuAD, mostly cut short to save time.
base_model: facebook/bart-large-cnn
dataset: fairytaleqa
added_data: squad
skip_repeated_answers: true
max_added_samples: 12000
data_license: cc-by-sa-4.0
data_language: en
data_description: >-
  [FairytaleQA](https://github.com/uci-soe/FairytaleQAData) (Xu et al. 2022; Apache-2.0), written by education experts,
  and [SQuAD 1.1](https://rajpurkar.github.io/SQuAD-explorer/) (Rajpurkar et al. 2016; CC BY-SA 4.0), written by
  crowdworkers about Wikipedia

label_rule: always
eta: 0.51
predicted_salience_share: 0.5
mark_answers: true
bos_opens_targets: false
skill_share: 0.08
untyped_share: 0.2
crop_share: 0.9
story_crop_share: 0.8
salience_mode: soft
length_penalty: 0.6

lora_rank: 16
lora_alpha: 48
frozen_encoder_layers: 6
learning_rate: 3.0e-4
lr_scheduler_type: constant_with_warmup
warmup_steps: 40
per_device_train_batch_size: 16
num_train_epochs: 1
seed: 1

logging_steps: 20
save_steps: 100
save_total_limit: 2
max_eval_samples: 200
