title: Train a tagger and parser
description: >
  Trains a compact pipeline on a treebank and on a corpus that has only tags, scores it, and builds
  a package. Copy this file, put your own corpora under `assets` and `vars`, and run
  `spacy project assets` and `spacy project run all`.

vars:
  lang: en
  name: my_parser
  version: 0.1.0
  # Files in assets/.
  train: en_ewt-ud-train.conllu
  dev: en_ewt-ud-dev.conllu
  test: en_ewt-ud-test.conllu
  # The tag corpus has a tagset of its own, which becomes token._.tags["ark"].
  tagset: ark
  tag_corpus: oct27.train
  tag_format: columns
  steps: 4000
  gpu: -1
  # wheel, sdist, or none for only the package's folder.
  build: wheel

directories: [assets, corpus, training, metrics, packages]

assets:
  - dest: assets/en_ewt-ud-train.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_English-EWT/15d613d8447b3478787d4c278730a1e48a945efb/en_ewt-ud-train.conllu
    checksum: fa9865539033efcf99ea90f8b93d6646
  - dest: assets/en_ewt-ud-dev.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_English-EWT/15d613d8447b3478787d4c278730a1e48a945efb/en_ewt-ud-dev.conllu
    checksum: cb1da95ff28a449cb9bc286c922e15e1
  - dest: assets/en_ewt-ud-test.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_English-EWT/15d613d8447b3478787d4c278730a1e48a945efb/en_ewt-ud-test.conllu
    checksum: 01630da0129f8600ef761dbcfd18b9e2
  - dest: assets/oct27.train
    url: https://raw.githubusercontent.com/brendano/ark-tweet-nlp/72755ccd1b29ba8e1dbbb49efe57ba9723c0013b/data/twpos-data-v0.3/oct27.splits/oct27.train
    checksum: cdd3cc7b3701daf42c94da5eb9baae63

workflows:
  all: [convert, train, evaluate, package]

commands:
  - name: convert
    help: Convert the treebank to spaCy's format.
    script:
      - stackparse convert "assets/${vars.train}" corpus/train.spacy --lang ${vars.lang}
      - stackparse convert "assets/${vars.dev}" corpus/dev.spacy --lang ${vars.lang}
    deps: ["assets/${vars.train}", "assets/${vars.dev}"]
    outputs: [corpus/train.spacy, corpus/dev.spacy]

  - name: train
    help: Write a config, and train on the treebank and the tag corpus together.
    script:
      - >-
        stackparse init-config training/config.cfg --force --lang ${vars.lang}
        --tagset "${vars.tagset}=${vars.tag_format}:assets/${vars.tag_corpus}"
      - >-
        stackparse train training/config.cfg training --force --gpu-id ${vars.gpu}
        --paths.train corpus/train.spacy --paths.dev corpus/dev.spacy
        --training.max_steps ${vars.steps}
    deps: [corpus/train.spacy, corpus/dev.spacy, "assets/${vars.tag_corpus}"]
    outputs: [training/model-best]

  - name: evaluate
    help: Score the pipeline on the test set's raw text, and write a report of its errors.
    script:
      - >-
        stackparse evaluate "assets/${vars.test}" --model training/model-best --raw --train "assets/${vars.train}"
        --output metrics/test.json --html metrics/test.html
    deps: [training/model-best, "assets/${vars.test}"]
    outputs: [metrics/test.json, metrics/test.html]

  - name: package
    help: Build a package that pip installs and spacy.load finds.
    script:
      - >-
        python -m spacy package training/model-best packages --force
        --name ${vars.name} --version ${vars.version} --build ${vars.build}
    deps: [training/model-best]
    outputs_no_cache: ["packages/${vars.lang}_${vars.name}-${vars.version}"]
