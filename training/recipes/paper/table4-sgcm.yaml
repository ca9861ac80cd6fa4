# Table 4: HotpotQA's full documents. The paper gives no learning rate or batch size: these are Table 1's.
# Full fine-tuning with BART's own dropout. The paper gives no number of epochs.
base_model: facebook/bart-base
dataset: hotpotqa/hotpot_qa
dataset_config: distractor
data_license: cc-by-sa-4.0
hotpotqa_context: full_documents

use_salience: true
label_rule: paper
eta: 0.48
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

do_predict: false
plain_search: true
precision: fp32
metrics: [coco_corpus, meteor, salience]
