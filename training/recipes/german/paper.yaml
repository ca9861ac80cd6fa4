# The paper's own settings (Table 1, and 100,000 words). It gives no learning rate. This needs a GPU.
train_file: data/german/train.jsonl
validation_file: data/german/validation.jsonl
test_file: data/german/test.jsonl
data_license: cc-by-sa-4.0
data_language: de
data_description: >-
  a corpus that the rules of `sgcm corpus` made from articles by the authors of Klexikon and the German Wikipedia,
  as collected by Aumiller and Gertz (2022)
metrics: [sacrebleu]

vocab_size: 100000
output_vocab_size: 100000
min_decode_steps: 8

learning_rate: 1.0e-3
warmup_steps: 150
per_device_train_batch_size: 64
num_train_epochs: 10
seed: 42

logging_steps: 100
save_steps: 500
save_total_limit: 2
