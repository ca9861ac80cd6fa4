# Table 5: relevance by BLEURT. The paper does not say which checkpoint; this one loads in transformers.
# Checkpoints differ in scale, so check the share of salient sentences that the run prints.
# Full fine-tuning with BART's own dropout. The paper gives no number of epochs.
base_model: facebook/bart-base
dataset: fairytaleqa

use_salience: true
label_rule: paper
relevance: pair
relevance_model: Elron/bleurt-base-128
eta: 0.52
salience_mode: hard
mark_answers: false

lora_rank: 0
attention_dropout: 0.1
activation_dropout: 0.1
learning_rate: 6.25e-5
per_device_train_batch_size: 16
num_train_epochs: 5
max_input_tokens: 520
generation_num_beams: 8

save_steps: 500
save_total_limit: 2

do_predict: true
plain_search: true
precision: fp32
metrics: [coco, bertscore, q_bleu, hcd, salience]
