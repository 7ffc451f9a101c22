title: The German pipelines
description: >
  Builds de-trf, and distils de from it. Besides the assets, it needs the word vectors and the
  tagger of `spacy download de_core_news_lg-3.8.0 --direct`, and it downloads GBERT.

vars:
  # An installed pipeline, or its folder.
  vectors: de_core_news_lg
  splitter_steps: 1200
  gpu: -1
  bundled: ../../spacy_stackparse/bundled

directories: [assets, corpus, training, metrics, packages]

assets:
  # Gold trees and tags. The bundled pipelines are without GSD's training file. To train on it
  # too, save de_gsd-ud-train.conllu of the same commit in assets/, and raise max_steps in configs/.
  - dest: assets/de_gsd-ud-dev.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_German-GSD/297fcf350481058d0737a27f0f8fd03b2eadd67a/de_gsd-ud-dev.conllu
    checksum: 64f2a898f9a12c95cfbeb84f27d5fea3
  - dest: assets/de_pud-ud-test.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_German-PUD/ff80846ae60a0a70fc4d6251ef73e6a483a620ee/de_pud-ud-test.conllu
    checksum: dce76577777db58dd25de1727d21aa3b
  - dest: assets/empirist.vrt
    url: https://raw.githubusercontent.com/fau-klue/empirist-corpus/9f00233951f7d1503ba4c3dd4af975d3c73cba80/empirist.vrt
    checksum: 05c66006cac7f6bb625166bd863158ad
  # Only for scoring.
  - dest: assets/de_gsd-ud-test.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_German-GSD/297fcf350481058d0737a27f0f8fd03b2eadd67a/de_gsd-ud-test.conllu
    checksum: 4f2eecbf1322df6b19c068b56ebc44e9
  # Text for the teacher to label, and for the splitter.
  - dest: assets/newstest2019-ref.deu.txt
    url: https://raw.githubusercontent.com/MicrosoftTranslator/NTREX/8561f6a622db9edad1217683e5c83daefd8bb2bf/NTREX-128/newstest2019-ref.deu.txt
    checksum: dcb29561339ad7157845577f7d69a28c
  - dest: assets/xquad.de.json
    url: https://raw.githubusercontent.com/google-deepmind/xquad/7d30520c717524000f0d9d2f9c10a069acd9d285/xquad.de.json
    checksum: c8f1da41f1190031fb53e691df4005c2
  - dest: assets/europarl_raw.zip
    url: https://raw.githubusercontent.com/nltk/nltk_data/005569f5d91002697c5dfd5bced624209af0b3bb/packages/corpora/europarl_raw.zip
    checksum: 7621d5675990b1decc012c823716ee76
  - dest: assets/universal_treebanks_v20.zip
    url: https://raw.githubusercontent.com/nltk/nltk_data/005569f5d91002697c5dfd5bced624209af0b3bb/packages/corpora/universal_treebanks_v20.zip
    checksum: 4acd3991768a727be019a8021fe376d2
  # GitHub makes this archive on request, so its bytes can vary. The commit pins its content.
  - dest: assets/klexikon.zip
    url: https://codeload.github.com/dennlinger/klexikon/zip/c909f38794b244c2d55d5b0037755390c56c9610

workflows:
  all:
    - data
    - tokenizer
    - splitter
    - teacher
    - finish-teacher
    - wide-student
    - fragments
    - student
    - student-again
    - finish-student
    - scores
    - bundle

commands:
  # Data

  - name: data
    help: Make the training, dev and test files, and the unlabelled text.
    script:
      - python scripts/prepare.py "${vars.vectors}"
    deps: [assets, scripts/prepare.py]
    outputs:
      - corpus/de-train.conllu
      - corpus/de-gsd-most.conllu
      - corpus/de-pud-most.conllu
      - corpus/de-empirist-all.conllu
      - corpus/de-unlabelled.conllu
      - corpus/de-prose.txt
      - corpus/de-passages.jsonl

  # Tokenizer and splitter, which both pipelines share

  - name: tokenizer
    help: Learn the tokenizer's rules from the treebanks, and briefly train a network on the gold data alone.
    script:
      - >-
        stackparse train configs/wide.cfg training/gold --force --gpu-id ${vars.gpu}
        --paths.vectors "${vars.vectors}"
    deps: [configs/wide.cfg, corpus/de-train.conllu]
    outputs: [training/gold/model-best]

  - name: splitter
    help: Train the splitter on the treebanks and on edited text, to which that network gives word classes.
    script:
      - >-
        python ../common/train_splitter.py training/gold/model-best training/tokens
        --treebank corpus/de-train.conllu --passages corpus/de-passages.jsonl
        --treebank-share 0.15 --words 1900 --steps ${vars.splitter_steps}
    deps: [training/gold/model-best, corpus/de-passages.jsonl]
    outputs: [training/tokens]

  # Teacher

  - name: teacher
    help: Train a network on a frozen GBERT. It is told which of the two treebanks a sentence is from.
    script:
      - stackparse train configs/teacher.cfg training/teacher --force --gpu-id ${vars.gpu}
    deps: [configs/teacher.cfg, corpus/de-gsd-most.conllu, corpus/de-pud-most.conllu, corpus/de-empirist-all.conllu]
    outputs: [training/teacher/model-last]

  - name: finish-teacher
    help: Give it the tokenizer and the splitter, make it small, and calibrate it. That is de-trf.
    script:
      - >-
        python ../common/assemble.py training/teacher/model-last training/de-trf
        --tokens training/tokens --words assets/de_gsd-ud-dev.conllu --calibrate corpus/de-rest.conllu
    deps: [training/teacher/model-last, training/tokens]
    outputs: [training/de-trf]

  # Student

  - name: wide-student
    help: Distil the teacher into a new wide network, fold the vectors into that, and prune it.
    script:
      - >-
        stackparse distill training/de-trf configs/wide.cfg training/wide --force --gpu-id ${vars.gpu}
        --cache training/labels --ratio 4 --text corpus/de-unlabelled.conllu
        --text corpus/de-empirist-train.conllu --paths.vectors "${vars.vectors}"
        --training.max_steps 4000 --training.batcher.size 1500 --components.stack_encoder.model.min_count 6
      - >-
        python ../common/assemble.py training/wide/model-last training/pruned --tokens training/tokens
        --lemmas assets/de_gsd-ud-dev.conllu --lemmas assets/de_pud-ud-test.conllu
        --fold-vectors 75000 --prune corpus/de-train.conllu
    deps: [configs/wide.cfg, training/tokens, training/de-trf, corpus/de-unlabelled.conllu]
    outputs: [training/wide/model-last, training/pruned]

  - name: fragments
    help: Make short commands and headings from the prose, and let the teacher label them.
    script:
      - >-
        python ../common/fragments.py --parser training/wide/model-last --teacher training/de-trf
        --text corpus/de-prose.txt --treebank corpus/de-gsd-most.conllu
    deps: [training/wide/model-last, training/de-trf, corpus/de-prose.txt]
    outputs: [corpus/de-commands.txt, corpus/de-with-fragments.conllu]

  - name: student
    help: Train the pruned network. PUD is only text to it, so that its features follow GSD's conventions.
    script:
      - >-
        stackparse distill training/de-trf configs/student.cfg training/student --force --gpu-id ${vars.gpu}
        --cache training/labels --ratio 12 --text corpus/de-prose-part.txt
        --text corpus/de-treebank-text.conllu --text corpus/de-commands.txt
        --text corpus/de-pud-most.conllu --text corpus/de-empirist-all.conllu
    deps: [configs/student.cfg, training/pruned, training/de-trf, corpus/de-commands.txt]
    outputs: [training/student/model-last]

  - name: student-again
    help: Go on at a lower rate, with more text, and with the labelled commands and headings.
    script:
      - >-
        stackparse distill training/de-trf configs/student.cfg training/student-again --force --gpu-id ${vars.gpu}
        --cache training/labels --ratio 12 --text corpus/de-prose.txt --text corpus/de-treebank-text.conllu
        --text corpus/de-pud-most.conllu --text corpus/de-empirist-all.conllu
        --paths.train corpus/de-with-fragments.conllu --paths.base training/student/model-last
        --system.seed 1 --training.optimizer.learn_rate.peak 0.001 --training.max_steps 1200
    deps: [training/student/model-last, corpus/de-with-fragments.conllu]
    outputs: [training/student-again/model-last]

  - name: finish-student
    help: Make it small, and calibrate it on sentences that the teacher didn't train on. That is de.
    script:
      - >-
        python ../common/assemble.py training/student-again/model-last training/de
        --words assets/de_gsd-ud-dev.conllu --calibrate corpus/de-rest.conllu
    deps: [training/student-again/model-last]
    outputs: [training/de]

  # Scores

  - name: scores
    help: Score both pipelines, for their model cards.
    script:
      - >-
        python ../common/score.py training/de training/de-trf --test assets/de_gsd-ud-test.conllu
        --gold-words corpus/de-empirist-test-chat.conllu --gold-words corpus/de-empirist-test-web.conllu
    deps: [training/de, training/de-trf]
    outputs: [metrics/de.md, metrics/de-trf.md]

  # Bundle

  - name: bundle
    help: Check both pipelines against bundle.toml, and put them into the package.
    script:
      - python ../common/bundle.py bundle.toml "${vars.bundled}"
    deps: [bundle.toml, training/de, training/de-trf]

  - name: package
    help: Build the bundled de as a package of its own, for spacy.load("de_stackparse_web").
    script:
      - python -m spacy package "${vars.bundled}/de" packages --build wheel --force
