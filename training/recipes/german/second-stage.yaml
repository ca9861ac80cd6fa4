# The shipped German checkpoint. It continues from pointer-generator-de.yaml, on the corpus of
# `sgcm corpus --statements --max-sentences 35000 --held-out 5000`.
continue_from: runs/first-stage
train_file: data/german-statements/train.jsonl
validation_file: data/german-statements/validation.jsonl
test_file: data/german-statements/test.jsonl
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
read_statements: true
noise_share: 0.03
long_share: 0.1
dropout: 0.1

learning_rate: 2.0e-3
warmup_steps: 150
per_device_train_batch_size: 64
num_train_epochs: 1
seed: 42

logging_steps: 100
save_steps: 500
save_total_limit: 2
