# The first stage of the shipped German checkpoint. second-stage.yaml continues from it.
train_file: data/german/train.jsonl
validation_file: data/german/validation.jsonl
test_file: data/german/test.jsonl
data_license: cc-by-sa-4.0
data_language: de
data_description: >-
  a corpus that the rules of `sgcm corpus` made from articles by the authors of Klexikon and the German Wikipedia,
  as collected by Aumiller and Gertz (2022)
metrics: [sacrebleu]

vocab_size: 36000
output_vocab_size: 500
dependency_size: 25
noun_class_size: 16
offer_forms: true
copy_feedback: true
long_share: 0.12
dropout: 0.1

learning_rate: 3.0e-3
warmup_steps: 150
per_device_train_batch_size: 64
num_train_epochs: 2
seed: 42

logging_steps: 100
save_steps: 500
save_total_limit: 2
