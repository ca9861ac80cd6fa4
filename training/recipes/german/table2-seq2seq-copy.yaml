# Table 2, row 2: row 1 with the copy step. Given row 1's --output_dir, it reuses those weights.
train_file: data/german/train.jsonl
validation_file: data/german/validation.jsonl
test_file: data/german/test.jsonl
data_license: cc-by-sa-4.0
data_language: de
data_description: >-
  a corpus that the rules of `sgcm corpus` made from articles by the authors of Klexikon and the German Wikipedia,
  as collected by Aumiller and Gertz (2022)
metrics: [sacrebleu]

use_pointer: false
vocab_size: 50000
output_vocab_size: 50000
sampled_words: 3000
role_size: 0
replace_unknown: true

learning_rate: 3.0e-3
warmup_steps: 150
per_device_train_batch_size: 64
max_steps: 3000
seed: 42

logging_steps: 100
save_steps: 500
save_total_limit: 2
