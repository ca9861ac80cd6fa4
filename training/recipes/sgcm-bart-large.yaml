# A large checkpoint, which is not shipped. Run large-1.yaml first: this trains its adapter further, on whole stories.
base_model: runs/large-1
dataset: fairytaleqa
added_data: squad
skip_repeated_answers: true
max_added_samples: 4000
sample_seed: 1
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
neighbour_share: 0.05
crop_share: 0.6
story_crop_share: 0.15
salience_mode: soft
length_penalty: 0.6

lora_rank: 16
lora_alpha: 48
frozen_encoder_layers: 6
learning_rate: 3.0e-4
warmup_steps: 10
per_device_train_batch_size: 16
num_train_epochs: 1
seed: 2

logging_steps: 20
save_steps: 100
save_total_limit: 2
