# Table 2: SGCM in the HCD scheme.
# Full fine-tuning with BART's own dropout. The paper gives no number of epochs.
base_model: facebook/bart-large
dataset: fairytaleqa
scheme: hcd

use_salience: true
label_rule: paper
eta: 0.51
salience_mode: hard
mark_answers: false

lora_rank: 0
attention_dropout: 0.1
activation_dropout: 0.1
learning_rate: 5.0e-6
per_device_train_batch_size: 1
num_train_epochs: 5
max_input_tokens: 520
generation_num_beams: 8

save_steps: 500
save_total_limit: 2

do_predict: true
plain_search: true
precision: fp32
metrics: [hcd, salience]
