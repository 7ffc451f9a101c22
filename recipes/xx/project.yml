title: The multilingual pipeline
description: >
  Builds xx from the treebanks in treebanks.tsv, whose files are listed at the end. It downloads
  XLM-R. It has no teacher: the network learns from gold trees, and is itself what gets bundled.
  The steps words and mix need pip's jieba, opencc, pythainlp, sudachipy and sudachidict-small, and
  Debian's lttoolbox, apertium-spa-cat, apertium-fra-cat, apertium-cat-ita and apertium-por-cat.

vars:
  splitter_steps: 4000
  # -1 streams the corpus, which suits more than a few million words.
  epochs: 0
  gpu: -1
  bundled: ../../spacy_stackparse/bundled

directories: [assets, corpus, training, metrics]

workflows:
  all: [data, words, tokens, network, mix, everyday, finish, scores, bundle]

commands:
  # Data

  - name: data
    help: Make a training and a dev file for each language, and cut short sentences out of main clauses.
    script:
      - python scripts/prepare.py
    deps: [assets, treebanks.tsv, scripts/prepare.py, scripts/conventions.py]
    outputs: [corpus/train, corpus/with-short, corpus/dev]

  # Tokenizer and splitter

  - name: words
    help: Cut Tatoeba's sentences into words by analysers, and list more words.
    script:
      - python scripts/label_words.py
    deps: [corpus/train, scripts/label_words.py, scripts/semitic.py]
    outputs: [corpus/everyday]

  - name: tokens
    help: Train the tokenizer, the splitter and the lemmatizer, none of which needs the network.
    script:
      - python scripts/train_tokens.py corpus/train corpus/everyday training/tokens ${vars.splitter_steps}
    deps: [corpus/train, corpus/everyday, scripts/train_tokens.py]
    outputs: [training/tokens]

  # Network

  - name: network
    help: Train the tagger and the parser, on a frozen XLM-R.
    script:
      - >-
        stackparse train configs/network.cfg training/network --force --gpu-id ${vars.gpu}
        --training.max_epochs ${vars.epochs}
    deps: [configs/network.cfg, corpus/with-short]
    outputs: [training/network/model-last]

  - name: mix
    help: Tag Tatoeba's sentences by analysers, and mix them with a sample of the treebanks.
    script:
      - python scripts/label_tags.py
      - python scripts/mix.py
    deps: [corpus/train, scripts/analyser.py, scripts/label_tags.py, scripts/mix.py]
    outputs: [corpus/mixed]

  - name: everyday
    help: Go on, with that mix. It warns of the features that are marked as unknown, and skips them.
    script:
      - >-
        stackparse train configs/everyday.cfg training/everyday --force --gpu-id ${vars.gpu}
        --training.max_epochs ${vars.epochs}
    deps: [configs/everyday.cfg, corpus/mixed, training/network/model-last]
    outputs: [training/everyday/model-last]

  - name: finish
    help: Join the parts, make the pipeline small, and calibrate it. That is xx.
    script:
      - >-
        python ../common/assemble.py training/everyday/model-last training/xx --tokens training/tokens
        --settings configs/network.cfg --words corpus/train --calibrate corpus/dev
    deps: [training/everyday/model-last, training/tokens]
    outputs: [training/xx]

  # Scores

  - name: scores
    help: Score it on each language's test file, for the table in the manual.
    script:
      - python scripts/score_languages.py training/xx
    deps: [training/xx]
    outputs: [metrics/xx.md]

  # Bundle

  - name: bundle
    help: Check it against bundle.toml, and put it into the package.
    script:
      - python ../common/bundle.py bundle.toml "${vars.bundled}"
    deps: [bundle.toml, training/xx]

# Any other training file of these treebanks that you put into assets/ is used as well.
assets:
  - {dest: assets/af_afribooms-ud-dev.conllu, checksum: "99ae500b73050811517b2dd8dbbe94c9", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Afrikaans-AfriBooms/a6dd726120c8bf1a0f8fb40f6a9ca15e880a192a/af_afribooms-ud-dev.conllu"}
  - {dest: assets/af_afribooms-ud-test.conllu, checksum: "936efc67a43732152200595c37ea6a2d", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Afrikaans-AfriBooms/a6dd726120c8bf1a0f8fb40f6a9ca15e880a192a/af_afribooms-ud-test.conllu"}
  - {dest: assets/af_afribooms-ud-train.conllu, checksum: "b848c5ff0f6508bedf13b5f5872dae58", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Afrikaans-AfriBooms/a6dd726120c8bf1a0f8fb40f6a9ca15e880a192a/af_afribooms-ud-train.conllu"}
  - {dest: assets/ar_pud-ud-test.conllu, checksum: "8d500e8dce666681a717f862d46158da", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Arabic-PUD/be733f45d21f42d506c62930f806ed2182a5ee3d/ar_pud-ud-test.conllu"}
  - {dest: assets/be_hse-ud-dev.conllu, checksum: "d4602aca7f02d4f7ffe1bf4c401c0a76", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Belarusian-HSE/1233cdd9e512a426e31cdcf95dcb0bd3a4752e54/be_hse-ud-dev.conllu"}
  - {dest: assets/be_hse-ud-test.conllu, checksum: "8f0bab65ca123e88ed9e3f25f7837985", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Belarusian-HSE/1233cdd9e512a426e31cdcf95dcb0bd3a4752e54/be_hse-ud-test.conllu"}
  - {dest: assets/cs_cac-ud-dev.conllu, checksum: "b9aa34df584190b7e273e49e6c0ff934", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Czech-CAC/a89ca01ff717f05692bbf5e70e8e781b5990cc53/cs_cac-ud-dev.conllu"}
  - {dest: assets/cs_cac-ud-test.conllu, checksum: "51ae6db766aaf580df46803d13ecc85b", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Czech-CAC/a89ca01ff717f05692bbf5e70e8e781b5990cc53/cs_cac-ud-test.conllu"}
  - {dest: assets/cy_ccg-ud-dev.conllu, checksum: "325383236470424d7780d914501dfbec", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Welsh-CCG/78e19757e590d92bba26cbd145f56779ce61d2a3/cy_ccg-ud-dev.conllu"}
  - {dest: assets/cy_ccg-ud-test.conllu, checksum: "03dc1dc13b888f9374b1c9809b1eb2ba", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Welsh-CCG/78e19757e590d92bba26cbd145f56779ce61d2a3/cy_ccg-ud-test.conllu"}
  - {dest: assets/cy_ccg-ud-train.conllu, checksum: "6d5b4396168952f3bb7becc6c8da63fd", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Welsh-CCG/78e19757e590d92bba26cbd145f56779ce61d2a3/cy_ccg-ud-train.conllu"}
  - {dest: assets/da_ddt-ud-dev.conllu, checksum: "1feb5aa4179b831f1d01e827edcc3a30", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Danish-DDT/85faf86dc39f735722925fb1e822070d83649068/da_ddt-ud-dev.conllu"}
  - {dest: assets/da_ddt-ud-test.conllu, checksum: "f767e3584fd04fed55a363ec421a851b", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Danish-DDT/85faf86dc39f735722925fb1e822070d83649068/da_ddt-ud-test.conllu"}
  - {dest: assets/de_gsd-ud-dev.conllu, checksum: "64f2a898f9a12c95cfbeb84f27d5fea3", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_German-GSD/297fcf350481058d0737a27f0f8fd03b2eadd67a/de_gsd-ud-dev.conllu"}
  - {dest: assets/de_pud-ud-test.conllu, checksum: "dce76577777db58dd25de1727d21aa3b", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_German-PUD/ff80846ae60a0a70fc4d6251ef73e6a483a620ee/de_pud-ud-test.conllu"}
  - {dest: assets/el_gud-ud-test.conllu, checksum: "ac765e89987c33d492aa77c7c5a6d614", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Greek-GUD/e014415b034f6263ab634fafd1e9df8fef5d87aa/el_gud-ud-test.conllu"}
  - {dest: assets/el_gud-ud-train.conllu, checksum: "9769645ce3ff163d08ece54d972a77f4", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Greek-GUD/e014415b034f6263ab634fafd1e9df8fef5d87aa/el_gud-ud-train.conllu"}
  - {dest: assets/en_ewt-ud-train.conllu, checksum: "fa9865539033efcf99ea90f8b93d6646", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_English-EWT/15d613d8447b3478787d4c278730a1e48a945efb/en_ewt-ud-train.conllu"}
  - {dest: assets/es_coser-ud-test.conllu, checksum: "ede1f0db8a92d93b18acbc232c735e44", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Spanish-COSER/01b43bdd30e3e2081613052fff33277083f00fe9/es_coser-ud-test.conllu"}
  - {dest: assets/es_gsd-ud-dev.conllu, checksum: "1ebaad910aec27306b6a5d124de6bb73", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Spanish-GSD/57c045644664e5c1e169263cc4e3b95e40c078ba/es_gsd-ud-dev.conllu"}
  - {dest: assets/es_gsd-ud-test.conllu, checksum: "bb70f0545e0b6aad7b9bbd2ccffcf126", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Spanish-GSD/57c045644664e5c1e169263cc4e3b95e40c078ba/es_gsd-ud-test.conllu"}
  - {dest: assets/fa_seraji-ud-dev.conllu, checksum: "41478d44e85eb74a0e76fd4c2b87f4fb", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Persian-Seraji/e53af38f4adc0edcdc056b8a2378cad791dc322a/fa_seraji-ud-dev.conllu"}
  - {dest: assets/fa_seraji-ud-test.conllu, checksum: "c0cec319b96cc64e188f239293e08537", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Persian-Seraji/e53af38f4adc0edcdc056b8a2378cad791dc322a/fa_seraji-ud-test.conllu"}
  - {dest: assets/fi_tdt-ud-dev.conllu, checksum: "2ea22d5d3d91f97943432a9e9b3c44fe", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Finnish-TDT/5e3a88a671ea673fa330e10cc59f54da587a95a7/fi_tdt-ud-dev.conllu"}
  - {dest: assets/fi_tdt-ud-test.conllu, checksum: "46fbc2504f5a1fc9b3bc286a087474a9", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Finnish-TDT/5e3a88a671ea673fa330e10cc59f54da587a95a7/fi_tdt-ud-test.conllu"}
  - {dest: assets/fr_gsd-ud-dev.conllu, checksum: "f66efc98cf2d2731d303948d8c63615d", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_French-GSD/830e2782304af08b3cc1c9250475343e04274d81/fr_gsd-ud-dev.conllu"}
  - {dest: assets/fr_gsd-ud-test.conllu, checksum: "f8ff731ad0ee709e3e17938332edb839", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_French-GSD/830e2782304af08b3cc1c9250475343e04274d81/fr_gsd-ud-test.conllu"}
  - {dest: assets/fr_parisstories-ud-dev.conllu, checksum: "3ab5b848bdd059b9fee68e71498c1d26", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_French-ParisStories/c549ab63a3ac2af92ad9e87fff2b4f45742f2d42/fr_parisstories-ud-dev.conllu"}
  - {dest: assets/fr_parisstories-ud-train.conllu, checksum: "d1f254fcf1ac3977ae5138937eb86c33", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_French-ParisStories/c549ab63a3ac2af92ad9e87fff2b4f45742f2d42/fr_parisstories-ud-train.conllu"}
  - {dest: assets/ga_idt-ud-dev.conllu, checksum: "0d3a147fc7329e77d7e9f2b2ecdc2d14", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Irish-IDT/ecefd4dfddc5da6d56a56429535e64aec060ec4f/ga_idt-ud-dev.conllu"}
  - {dest: assets/ga_idt-ud-test.conllu, checksum: "29b79b5ff5842042af04766d5e10e328", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Irish-IDT/ecefd4dfddc5da6d56a56429535e64aec060ec4f/ga_idt-ud-test.conllu"}
  - {dest: assets/he_iahltwiki-ud-dev.conllu, checksum: "8bc5f97c737341ec6bda36c06465bcb2", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Hebrew-IAHLTwiki/29402e7c2727fb8fd181ab3ad1a800561fbff69a/he_iahltwiki-ud-dev.conllu"}
  - {dest: assets/he_iahltwiki-ud-test.conllu, checksum: "e23182bc6003cd26b99a0e5118dea9df", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Hebrew-IAHLTwiki/29402e7c2727fb8fd181ab3ad1a800561fbff69a/he_iahltwiki-ud-test.conllu"}
  - {dest: assets/hi_pud-ud-test.conllu, checksum: "b99a5858288f59f1b8928c84928c24ab", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Hindi-PUD/8bc630f73e0737ce5ed9eaa97abf11f172ecc9bd/hi_pud-ud-test.conllu"}
  - {dest: assets/hr_set-ud-dev.conllu, checksum: "f50fce753545eb705a21ccfe68df825e", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Croatian-SET/54322513ea2a96eae0b974d1702d327d5785078f/hr_set-ud-dev.conllu"}
  - {dest: assets/hr_set-ud-test.conllu, checksum: "14cdcd15e5af90ad50fb9c94e9025db4", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Croatian-SET/54322513ea2a96eae0b974d1702d327d5785078f/hr_set-ud-test.conllu"}
  - {dest: assets/hy_armtdp-ud-dev.conllu, checksum: "3829b54020ca577f3102305f888a9b92", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Armenian-ArmTDP/90fe19c2cc3942c4ab53c08e8aa09770c1177ab3/hy_armtdp-ud-dev.conllu"}
  - {dest: assets/hy_armtdp-ud-test.conllu, checksum: "c054ce2c8844627f305b206c91677649", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Armenian-ArmTDP/90fe19c2cc3942c4ab53c08e8aa09770c1177ab3/hy_armtdp-ud-test.conllu"}
  - {dest: assets/id_gsd-ud-dev.conllu, checksum: "d68ea3f7f0b5cb9ed41141b62b7de359", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Indonesian-GSD/89491e4d51c15da157175c303213ae5ff6f05f9d/id_gsd-ud-dev.conllu"}
  - {dest: assets/id_gsd-ud-test.conllu, checksum: "457a0c18fd1f2e7b084a6e302540255c", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Indonesian-GSD/89491e4d51c15da157175c303213ae5ff6f05f9d/id_gsd-ud-test.conllu"}
  - {dest: assets/is_modern-ud-dev.conllu, checksum: "94ea02d87e63e84b0effb6f5d5172375", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Icelandic-Modern/1544211214896c757bde3d09beeb06cfc4c5a965/is_modern-ud-dev.conllu"}
  - {dest: assets/is_modern-ud-test.conllu, checksum: "ad03a438304352d2ea222dbda4982038", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Icelandic-Modern/1544211214896c757bde3d09beeb06cfc4c5a965/is_modern-ud-test.conllu"}
  - {dest: assets/it_markit-ud-dev.conllu, checksum: "0e225757d2f0020e8f067f82d8e9e2f2", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Italian-MarkIT/b01ee41ef48d6bca6bb392a79367a0f5b6ca3780/it_markit-ud-dev.conllu"}
  - {dest: assets/it_markit-ud-test.conllu, checksum: "4da9376aec461fd07f8348d05fe3e7a4", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Italian-MarkIT/b01ee41ef48d6bca6bb392a79367a0f5b6ca3780/it_markit-ud-test.conllu"}
  - {dest: assets/it_markit-ud-train.conllu, checksum: "b8e78e7e950951d0dd2c92b31307ab3b", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Italian-MarkIT/b01ee41ef48d6bca6bb392a79367a0f5b6ca3780/it_markit-ud-train.conllu"}
  - {dest: assets/it_parlamint-ud-test.conllu, checksum: "581abbd85ee679a56ccfe5c552f9997d", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Italian-ParlaMint/fb2c561fb1824ccf28f7dd7228d6d69a5b0e1394/it_parlamint-ud-test.conllu"}
  - {dest: assets/it_parlamint-ud-train.conllu, checksum: "ccb58a0e80cf0848ac82a8b14816a92d", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Italian-ParlaMint/fb2c561fb1824ccf28f7dd7228d6d69a5b0e1394/it_parlamint-ud-train.conllu"}
  - {dest: assets/it_twittiro-ud-dev.conllu, checksum: "338a2f100cbf786b821df3adbe2ff00e", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Italian-TWITTIRO/c19d5f6c3afcad960a1e0ae0f90e5b702f5d30dc/it_twittiro-ud-dev.conllu"}
  - {dest: assets/it_twittiro-ud-test.conllu, checksum: "5b778f044dae1123b3338da59afcbb33", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Italian-TWITTIRO/c19d5f6c3afcad960a1e0ae0f90e5b702f5d30dc/it_twittiro-ud-test.conllu"}
  - {dest: assets/it_twittiro-ud-train.conllu, checksum: "af74555454157b0aa754bc28d67369e6", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Italian-TWITTIRO/c19d5f6c3afcad960a1e0ae0f90e5b702f5d30dc/it_twittiro-ud-train.conllu"}
  - {dest: assets/ja_gsd-ud-dev.conllu, checksum: "4b3498e6a15800368249eb961355143f", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Japanese-GSD/7bc20119f476b552635e0640644e577b6fd3606b/ja_gsd-ud-dev.conllu"}
  - {dest: assets/ja_gsd-ud-test.conllu, checksum: "7f39332cf8e28b125e6239bcf7ccc214", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Japanese-GSD/7bc20119f476b552635e0640644e577b6fd3606b/ja_gsd-ud-test.conllu"}
  - {dest: assets/ko_gsd-ud-dev.conllu, checksum: "0f50fdcdd254abad1bdb502d691c14e7", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Korean-GSD/925eec22693d37a922eb546c6a9500844d271d51/ko_gsd-ud-dev.conllu"}
  - {dest: assets/ko_gsd-ud-test.conllu, checksum: "ecb0efd84c2b68d19ad5c300edcd1b41", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Korean-GSD/925eec22693d37a922eb546c6a9500844d271d51/ko_gsd-ud-test.conllu"}
  - {dest: assets/lt_alksnis-ud-dev.conllu, checksum: "2fefe1b0bb5197073fec1bd52ca447a3", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Lithuanian-ALKSNIS/46ffdba3396a793c3f0f47435ff9b7066c9aefa0/lt_alksnis-ud-dev.conllu"}
  - {dest: assets/lt_alksnis-ud-test.conllu, checksum: "70f4dddf0655728021526a6dff132983", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Lithuanian-ALKSNIS/46ffdba3396a793c3f0f47435ff9b7066c9aefa0/lt_alksnis-ud-test.conllu"}
  - {dest: assets/lv_lvtb-ud-dev.conllu, checksum: "264bdc24687dcebfa077fb27c12a2fb5", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Latvian-LVTB/aaedfc18ee5ff98d93fce737a97f9f9ca272b074/lv_lvtb-ud-dev.conllu"}
  - {dest: assets/nl_alpino-ud-dev.conllu, checksum: "5d3ae90ce3fa653c1f18e0437731c52a", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Dutch-Alpino/95e374a608d114ec6c6b32f0fbd5f324d29ef286/nl_alpino-ud-dev.conllu"}
  - {dest: assets/nl_alpino-ud-test.conllu, checksum: "b7e011775f5f220c03e80f68521f67a6", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Dutch-Alpino/95e374a608d114ec6c6b32f0fbd5f324d29ef286/nl_alpino-ud-test.conllu"}
  - {dest: assets/nl_lassysmall-ud-dev.conllu, checksum: "dde41564668ce53a16521ee872716f66", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Dutch-LassySmall/7880e0bc4c8138607c8e9724db2294dc89d4e2b5/nl_lassysmall-ud-dev.conllu"}
  - {dest: assets/no_bokmaal-ud-dev.conllu, checksum: "0c455be2d7a9483561edcd03241d1e79", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Norwegian-Bokmaal/e83586ff8b324f147e767dccd7ed801b3666ca08/no_bokmaal-ud-dev.conllu"}
  - {dest: assets/no_bokmaal-ud-test.conllu, checksum: "bb8256e68c82c398ecaa6c5cb3a0572b", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Norwegian-Bokmaal/e83586ff8b324f147e767dccd7ed801b3666ca08/no_bokmaal-ud-test.conllu"}
  - {dest: assets/pl_pud-ud-test.conllu, checksum: "a7d1789de359fd9f46b5f8ef2cd3d98a", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Polish-PUD/a726e5866e7f134763d734e6d915b8faf10f552f/pl_pud-ud-test.conllu"}
  - {dest: assets/pt_bosque-ud-dev.conllu, checksum: "ed8aab1bbea0e613bbb84dec1252e79e", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Portuguese-Bosque/5de7ac34028ff6d1718031a4b0ae895717ed8dbe/pt_bosque-ud-dev.conllu"}
  - {dest: assets/pt_bosque-ud-test.conllu, checksum: "a1fcae6c1a14d3626f7ce095d4f82c1e", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Portuguese-Bosque/5de7ac34028ff6d1718031a4b0ae895717ed8dbe/pt_bosque-ud-test.conllu"}
  - {dest: assets/pt_porttinari-ud-dev.conllu, checksum: "f254a5c72a91a9d66e9bfaef06fd074f", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Portuguese-Porttinari/87a07e1fb761d6d0a6e2a4d82b11b308344dabb9/pt_porttinari-ud-dev.conllu"}
  - {dest: assets/ro_rrt-ud-dev.conllu, checksum: "fe5b809db025be6d76d0d66551983998", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Romanian-RRT/cc00bf852bc3c19ac345457eef8b3e5665392a72/ro_rrt-ud-dev.conllu"}
  - {dest: assets/ro_rrt-ud-test.conllu, checksum: "1e3d2b71138dbc82765b00b7f1bf126f", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Romanian-RRT/cc00bf852bc3c19ac345457eef8b3e5665392a72/ro_rrt-ud-test.conllu"}
  - {dest: assets/ru_gsd-ud-dev.conllu, checksum: "a21e8cffdccdf9ce56834675b7111fe0", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Russian-GSD/5400f2fd7264b7699727bb61b09f53841899df26/ru_gsd-ud-dev.conllu"}
  - {dest: assets/ru_gsd-ud-test.conllu, checksum: "79bf213b941c8611ac9097e24e3457a0", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Russian-GSD/5400f2fd7264b7699727bb61b09f53841899df26/ru_gsd-ud-test.conllu"}
  - {dest: assets/ru_taiga-ud-dev.conllu, checksum: "d128135fc423a26a8074aef987cdf08d", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Russian-Taiga/3c64a056edcd5c6e2c29b3724d973729c354e016/ru_taiga-ud-dev.conllu"}
  - {dest: assets/sk_snk-ud-dev.conllu, checksum: "312fdba6c41b492e03d8307cd5801ce3", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Slovak-SNK/d1ab58f827508e7c18610b931786f3b4a3a6e1be/sk_snk-ud-dev.conllu"}
  - {dest: assets/sk_snk-ud-test.conllu, checksum: "da88c1bb583d849c135a910b2759a493", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Slovak-SNK/d1ab58f827508e7c18610b931786f3b4a3a6e1be/sk_snk-ud-test.conllu"}
  - {dest: assets/sl_ssj-ud-dev.conllu, checksum: "84f537e8af04f6af1fd238a92520746e", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Slovenian-SSJ/17011b12eae4e522da4d1eeeffd439085466623c/sl_ssj-ud-dev.conllu"}
  - {dest: assets/sl_ssj-ud-test.conllu, checksum: "eef9f390a2c591f0dc1aa053b58a9394", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Slovenian-SSJ/17011b12eae4e522da4d1eeeffd439085466623c/sl_ssj-ud-test.conllu"}
  - {dest: assets/sr_set-ud-dev.conllu, checksum: "f756a360d6421ce57be51f971a1cbbdb", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Serbian-SET/c88193deceecd1c5332f927c1aa0f888085f63f7/sr_set-ud-dev.conllu"}
  - {dest: assets/sr_set-ud-test.conllu, checksum: "2ff3c8a1327783b948b5906d88c8b78d", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Serbian-SET/c88193deceecd1c5332f927c1aa0f888085f63f7/sr_set-ud-test.conllu"}
  - {dest: assets/sv_talbanken-ud-dev.conllu, checksum: "e55270326867102d4d5a2f259848d0c5", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Swedish-Talbanken/30067217d275233ed460d0c0abafeaf22d63a3d2/sv_talbanken-ud-dev.conllu"}
  - {dest: assets/sv_talbanken-ud-test.conllu, checksum: "f3ce63b5f5895d3d05aa391231c6ab40", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Swedish-Talbanken/30067217d275233ed460d0c0abafeaf22d63a3d2/sv_talbanken-ud-test.conllu"}
  - {dest: assets/th_tud-ud-dev.conllu, checksum: "d560bc0ca1d0ff37da0a36e18b762010", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Thai-TUD/58c2058bcd542a759c03bcac4cf6e48aff27cf50/th_tud-ud-dev.conllu"}
  - {dest: assets/th_tud-ud-test.conllu, checksum: "ec80be1b1a1ed8a6aacd53d3175827a4", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Thai-TUD/58c2058bcd542a759c03bcac4cf6e48aff27cf50/th_tud-ud-test.conllu"}
  - {dest: assets/th_tud-ud-train.conllu, checksum: "f2ab1302058abec739c0abaf4d83a6bf", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Thai-TUD/58c2058bcd542a759c03bcac4cf6e48aff27cf50/th_tud-ud-train.conllu"}
  - {dest: assets/tr_boun-ud-dev.conllu, checksum: "511cc74edb1bb783a4f3cf9db43ae881", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Turkish-BOUN/f828b02872123a8dfb336584eab0767c4e55c5f9/tr_boun-ud-dev.conllu"}
  - {dest: assets/tr_boun-ud-test.conllu, checksum: "de29612f0d59a7c9d7d25f07d7ee6acf", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Turkish-BOUN/f828b02872123a8dfb336584eab0767c4e55c5f9/tr_boun-ud-test.conllu"}
  - {dest: assets/tr_gb-ud-test.conllu, checksum: "ed774fa2c6917b2c5924a11986715786", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Turkish-GB/0ad40b37e55a65a9956480d945b43687aaec6a14/tr_gb-ud-test.conllu"}
  - {dest: assets/tr_kenet-ud-dev.conllu, checksum: "a18fa8b6d1d0147b20e0aa4e11edf310", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Turkish-Kenet/acefbad96d2771a24890e72634cdb8f191c70298/tr_kenet-ud-dev.conllu"}
  - {dest: assets/uk_parlamint-ud-dev.conllu, checksum: "29a50e1d889c41ae812fb8e1aaf98990", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Ukrainian-ParlaMint/db32b178704bb0f9cbcc83dfaddb5cab80147ea8/uk_parlamint-ud-dev.conllu"}
  - {dest: assets/uk_parlamint-ud-test.conllu, checksum: "6ebd8485100ed868f1c286fd55589206", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Ukrainian-ParlaMint/db32b178704bb0f9cbcc83dfaddb5cab80147ea8/uk_parlamint-ud-test.conllu"}
  - {dest: assets/vi_vtb-ud-dev.conllu, checksum: "a29c65928f7f6407cb2dcb4061766d9a", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Vietnamese-VTB/e8fa54835582fb5d0c767f19f0992675726fa084/vi_vtb-ud-dev.conllu"}
  - {dest: assets/vi_vtb-ud-test.conllu, checksum: "39abaf395c2e2b924631348ac0c825e8", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Vietnamese-VTB/e8fa54835582fb5d0c767f19f0992675726fa084/vi_vtb-ud-test.conllu"}
  - {dest: assets/vi_vtb-ud-train.conllu, checksum: "53d3e24d03a079fff39e39abec262424", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Vietnamese-VTB/e8fa54835582fb5d0c767f19f0992675726fa084/vi_vtb-ud-train.conllu"}
  - {dest: assets/zh_gsd-ud-dev.conllu, checksum: "9440a5f66c7088baece3cfba1b34e884", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Chinese-GSD/200dbe8acf60ff0d194f2d30bf925c410eee762a/zh_gsd-ud-dev.conllu"}
  - {dest: assets/zh_gsd-ud-test.conllu, checksum: "808870cb61527968fb9d30af14c0be60", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Chinese-GSD/200dbe8acf60ff0d194f2d30bf925c410eee762a/zh_gsd-ud-test.conllu"}
  - {dest: assets/zh_gsdsimp-ud-dev.conllu, checksum: "07dd45d5dd196417d376fcd43d2757f6", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Chinese-GSDSimp/eb3aed31ebb170897405ee5cd1db83a1a0b11864/zh_gsdsimp-ud-dev.conllu"}
  - {dest: assets/zh_gsdsimp-ud-test.conllu, checksum: "3d3cab8f5efb484a906c66b5a9985b0c", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Chinese-GSDSimp/eb3aed31ebb170897405ee5cd1db83a1a0b11864/zh_gsdsimp-ud-test.conllu"}
  - {dest: assets/zh_hk-ud-test.conllu, checksum: "73a7c440f1e8fbb5e2c7ea55bb982402", url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Chinese-HK/77ecd3ca188a59e53385f9fffd13219952187d03/zh_hk-ud-test.conllu"}
  - {dest: assets/tatoeba-af.txt, checksum: "bc2bccf7cc3f5841e520bc66593e312a", url: "https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/datasets/helsinki_nlp/tatoeba/testsets/afr-eng/tatoeba-test-v2021-08-07.afr"}
  - {dest: assets/tatoeba-ar.txt, checksum: "73fe33e32d6a7d9e74d78cfd4c04735e", url: "https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/datasets/helsinki_nlp/tatoeba/testsets/ara-eng/tatoeba-test-v2021-08-07.ara"}
  - {dest: assets/tatoeba-be.txt, checksum: "20cfc5ad8e247f6f0d419d3d662924af", url: "https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/datasets/helsinki_nlp/tatoeba/testsets/bel-eng/tatoeba-test-v2021-08-07.bel"}
  - {dest: assets/tatoeba-cs.txt, checksum: "cccb595e761f833a5bb0ea7e3f52dfcc", url: "https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/datasets/helsinki_nlp/tatoeba/testsets/ces-eng/tatoeba-test-v2021-08-07.ces"}
  - {dest: assets/tatoeba-cy.txt, checksum: "ea513deff3528a5e47f244ec66eef1e2", url: "https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/datasets/helsinki_nlp/tatoeba/testsets/cym-eng/tatoeba-test-v2021-03-30.cym"}
  - {dest: assets/tatoeba-da.txt, checksum: "ddc7a07ff9d3cb276b194e3252d832c0", url: "https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/datasets/helsinki_nlp/tatoeba/testsets/dan-eng/tatoeba-test-v2021-08-07.dan"}
  - {dest: assets/tatoeba-de.txt, checksum: "a19c9f5b124d33c0a52f84306db0df22", url: "https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/datasets/helsinki_nlp/tatoeba/testsets/deu-eng/tatoeba-test-v2021-08-07.deu"}
  - {dest: assets/tatoeba-el.txt, checksum: "d33679e8f60587df0f226bd9d3047c59", url: "https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/datasets/helsinki_nlp/tatoeba/testsets/ell-eng/tatoeba-test-v2021-08-07.ell"}
  - {dest: assets/tatoeba-en.txt, checksum: "bb32b3d6c7da2f1db4c1996246ee7859", url: "https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/datasets/helsinki_nlp/tatoeba/testsets/eng-spa/tatoeba-test-v2021-08-07.eng"}
  - {dest: assets/tatoeba-es.txt, checksum: "6c877caf45a1c7e0871656ad1a3448f3", url: "https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/datasets/helsinki_nlp/tatoeba/testsets/eng-spa/tatoeba-test-v2021-08-07.spa"}
  - {dest: assets/tatoeba-fa.txt, checksum: "3353c9e0eb3d941613e40e10c8de7c57", url: "https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/datasets/helsinki_nlp/tatoeba/testsets/eng-fas/tatoeba-test-v2020-07-28.fas"}
  - {dest: assets/tatoeba-fi.txt, checksum: "28742c8243694f0cf77364ad27a0cc4e", url: "https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/datasets/helsinki_nlp/tatoeba/testsets/eng-fin/tatoeba-test-v2021-08-07.fin"}
  - {dest: assets/tatoeba-fr.txt, checksum: "e8462484409f92d3d2186c879e3e25a4", url: "https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/datasets/helsinki_nlp/tatoeba/testsets/eng-fra/tatoeba-test-v2021-08-07.fra"}
  - {dest: assets/tatoeba-ga.txt, checksum: "c0bfef220d07ef74af0da9ef16ea979a", url: "https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/datasets/helsinki_nlp/tatoeba/testsets/eng-gle/tatoeba-test-v2020-07-28.gle"}
  - {dest: assets/tatoeba-he.txt, checksum: "d3e2e987991a0a234efd5ae836c1a8f5", url: "https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/datasets/helsinki_nlp/tatoeba/testsets/eng-heb/tatoeba-test-v2021-08-07.heb"}
  - {dest: assets/tatoeba-hi.txt, checksum: "3e693a30fb9e51b8747e8f1602675543", url: "https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/datasets/helsinki_nlp/tatoeba/testsets/eng-hin/tatoeba-test-v2021-08-07.hin"}
  - {dest: assets/tatoeba-hr.txt, checksum: "2df62f40831a47165a109ca8fe5affae", url: "https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/datasets/helsinki_nlp/tatoeba/testsets/eng-hrv/tatoeba-test-v2021-08-07.hrv"}
  - {dest: assets/tatoeba-hy.txt, checksum: "5ad307c37d5a7a5ab9260f0bb2f4fada", url: "https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/datasets/helsinki_nlp/tatoeba/testsets/eng-hye/tatoeba-test-v2021-08-07.hye"}
  - {dest: assets/tatoeba-id.txt, checksum: "390418f885eeccb1e6eec855fdc57bee", url: "https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/datasets/helsinki_nlp/tatoeba/testsets/eng-ind/tatoeba-test-v2021-08-07.ind"}
  - {dest: assets/tatoeba-is.txt, checksum: "c811b7ad5c2ff4ef8d878caec0ed1a94", url: "https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/datasets/helsinki_nlp/tatoeba/testsets/eng-isl/tatoeba-test-v2021-03-30.isl"}
  - {dest: assets/tatoeba-it.txt, checksum: "bbc9497428c88a017e2bccb796d33118", url: "https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/datasets/helsinki_nlp/tatoeba/testsets/eng-ita/tatoeba-test-v2021-08-07.ita"}
  - {dest: assets/tatoeba-ja.txt, checksum: "673ec01d76d900cc95684fdb870bd1fc", url: "https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/datasets/helsinki_nlp/tatoeba/testsets/eng-jpn/tatoeba-test-v2021-08-07.jpn"}
  - {dest: assets/tatoeba-ko.txt, checksum: "ae192ea7ea2113b0fbc57b414e926464", url: "https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/datasets/helsinki_nlp/tatoeba/testsets/eng-kor/tatoeba-test-v2020-07-28.kor"}
  - {dest: assets/tatoeba-lt.txt, checksum: "6a29da8e7932d77f9a5aa317292a2714", url: "https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/datasets/helsinki_nlp/tatoeba/testsets/eng-lit/tatoeba-test-v2021-03-30.lit"}
  - {dest: assets/tatoeba-lv.txt, checksum: "a102471944d355055efd1fb89d5c8ddb", url: "https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/datasets/helsinki_nlp/tatoeba/testsets/eng-lav/tatoeba-test-v2021-08-07.lav"}
  - {dest: assets/tatoeba-nl.txt, checksum: "0503abfac3347d619a323ba4ddb9f9f2", url: "https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/datasets/helsinki_nlp/tatoeba/testsets/eng-nld/tatoeba-test-v2021-08-07.nld"}
  - {dest: assets/tatoeba-no.txt, checksum: "999fb90511b64655e43af1bc25b6a949", url: "https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/datasets/helsinki_nlp/tatoeba/testsets/eng-nob/tatoeba-test-v2021-08-07.nob"}
  - {dest: assets/tatoeba-pl.txt, checksum: "938680210ecd043e66dcb28a70b70517", url: "https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/datasets/helsinki_nlp/tatoeba/testsets/eng-pol/tatoeba-test-v2021-08-07.pol"}
  - {dest: assets/tatoeba-pt.txt, checksum: "32a4e686474db60f210abf0e301b287a", url: "https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/datasets/helsinki_nlp/tatoeba/testsets/eng-por/tatoeba-test-v2021-08-07.por"}
  - {dest: assets/tatoeba-ro.txt, checksum: "d47f104777bb231e54e56518e51eb82f", url: "https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/datasets/helsinki_nlp/tatoeba/testsets/eng-ron/tatoeba-test-v2021-03-30.ron"}
  - {dest: assets/tatoeba-ru.txt, checksum: "7b9e7d4f14a9128eb65561d24070e336", url: "https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/datasets/helsinki_nlp/tatoeba/testsets/eng-rus/tatoeba-test-v2021-08-07.rus"}
  - {dest: assets/tatoeba-sl.txt, checksum: "82143e809699ad12ea12f44eb3ef5379", url: "https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/datasets/helsinki_nlp/tatoeba/testsets/eng-slv/tatoeba-test-v2021-08-07.slv"}
  - {dest: assets/tatoeba-sr.txt, checksum: "966ebf83b57a969e0a4e20c980f59f1f", url: "https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/datasets/helsinki_nlp/tatoeba/testsets/eng-srp_Latn/tatoeba-test-v2021-03-30.srp_Latn"}
  - {dest: assets/tatoeba-sv.txt, checksum: "136ffb04c734d3f02232fd81bd72f900", url: "https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/datasets/helsinki_nlp/tatoeba/testsets/eng-swe/tatoeba-test-v2021-08-07.swe"}
  - {dest: assets/tatoeba-th.txt, checksum: "7f63cc5bbad7f61db00adab21405110b", url: "https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/datasets/helsinki_nlp/tatoeba/testsets/eng-tha/tatoeba-test-v2021-03-30.tha"}
  - {dest: assets/tatoeba-tr.txt, checksum: "0458d007308117fc66cf06d27ff28c7b", url: "https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/datasets/helsinki_nlp/tatoeba/testsets/eng-tur/tatoeba-test-v2021-08-07.tur"}
  - {dest: assets/tatoeba-uk.txt, checksum: "7898f12d42b8f71a2037ca847da0eecb", url: "https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/datasets/helsinki_nlp/tatoeba/testsets/eng-ukr/tatoeba-test-v2021-08-07.ukr"}
  - {dest: assets/tatoeba-vi.txt, checksum: "bf7d95a551ce3a6e4d1457294f7abcd1", url: "https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/datasets/helsinki_nlp/tatoeba/testsets/eng-vie/tatoeba-test-v2021-08-07.vie"}
  - {dest: assets/tatoeba-zh-Hant.txt, checksum: "294fd22731ca5017b56c0bb366c1af27", url: "https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/datasets/helsinki_nlp/tatoeba/testsets/eng-cmn_Hant/tatoeba-test-v2021-08-07.cmn_Hant"}
  - {dest: assets/tatoeba-zh.txt, checksum: "0668d0b9cd90cabab7c5b63771746377", url: "https://raw.githubusercontent.com/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180/datasets/helsinki_nlp/tatoeba/testsets/eng-cmn_Hans/tatoeba-test-v2021-08-07.cmn_Hans"}
