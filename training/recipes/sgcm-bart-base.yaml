# The shipped English checkpoint. Run stories.yaml first: this trains its adapter further.
base_model: runs/stories
dataset: fairytaleqa
added_data: rajpurkar/squad
max_added_samples: 16000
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
skill_share: 0.08
untyped_share: 0.2
neighbour_share: 0.1
crop_share: 0.75
proposal_share: 0.7
factual_proposal_share: 0.25
salience_mode: soft
length_penalty: 0.6

lora_rank: 32
lora_alpha: 64
frozen_encoder_layers: 2
int8_frozen: true
retained_share: 0.3
learning_rate: 4.0e-4
warmup_steps: 30
weight_decay: 0.01
per_device_train_batch_size: 16
num_train_epochs: 1
seed: 42

logging_steps: 20
save_steps: 100
save_total_limit: 2
