"""The abbreviations of more languages, by the fields of `Usage`. None is also a common word."""

# For each language: those that something must follow, and the others.
_ABBREVIATIONS = {
    "af": ("mnr. mev. mej. dr. prof. ds. adv. bv. bl. nr. o.a. d.w.s.", "ens. e.a. jr."),
    "be": ("вул. г. гл. напр. праф. пл. св. в. р.", "гг. стст. інш. тыс. млн. млрд. руб."),
    "cs": (
        "např. tzv. tj. tzn. mj. resp. popř. cca. č. čl. odst. str. obr. tel. ul. nám. sv. p. "
        "dr. prof. doc. Ing. Mgr. Bc. MUDr. JUDr. PhDr. RNDr.",
        "atd. apod. aj. hod. min. tis. mil. mld. stol. s.r.o. a.s.",
    ),
    "da": (
        "f.eks. bl.a. ca. dvs. evt. hr. frk. dr. prof. nr. kl. jf. pga. iflg. inkl. ekskl. tlf.",
        "osv. m.m. m.fl. mv. kr. mio. mia. pct. stk.",
    ),
    "el": ("κ. π.χ. δηλ. βλ. σελ. αρ. τηλ. δρ. καθ. λεωφ. αγ.", "κλπ. κ.λπ. κ.ά. εκατ. π.Χ. μ.Χ."),
    "es": (
        "sr. sra. srta. sres. sras. dr. dra. dres. dña. lic. lcdo. lcda. ing. arq. prof. profa. "
        "excmo. excma. ilmo. ilma. gral. pdte. sto. sta. av. avda. ctra. pza. apdo. pág. págs. "
        "pp. cap. art. núm. nro. vol. fig. tel. tfno. aprox. ej. p.ej. cf. vs. dpto. depto.",
        "etc. Ud. Uds. Vd. Vds. ud. uds. EE.UU. EE. UU. a.C. d.C. a.m. p.m. S.A. S.L. Cía. Ltda. "
        "Hnos. dcha. izq. izda. máx. mín. min. ed.",
    ),
    "fi": ("esim. mm. ns. ks. vrt. n. nro. puh. prof. tri. ts. ko.", "jne. ym. yms. tms. milj."),
    "fr": (
        "M. MM. Mme. Mlle. Dr. Pr. Mgr. St. Ste. av. apr. bd. boul. cf. chap. art. fig. p. pp. "
        "tél. env. ex. p.ex. réf. éd. coll. vs.",
        "etc. J.-C. janv. févr. avr. juil. oct. nov. déc. hab. min. max. ibid. Cie.",
    ),
    "hr": ("npr. tj. tzv. dr. prof. mr. g. gđa. sv. ul. br. str. tel. čl.", "itd. sl. mil. st."),
    "id": ("Jl. Bpk. Sdr. Dr. dr. Drs. Prof. Ir. Hj. No. hlm. Kec. Kab. Yth.", "dll. dsb. dkk."),
    "is": ("t.d. þ.e. m.a. u.þ.b. sbr. skv. nr. kl. bls. dr. sr. hv. hæstv.", "o.fl. o.s.frv. kr."),
    "it": (
        "sig. sigg. dott. dr. prof. avv. ing. arch. geom. rag. on. sen. mons. gen. egr. "
        "gent. spett. pag. pagg. p. pp. cap. art. artt. n. nr. num. vol. fig. tab. tel. cfr. es. "
        "ca. vs. lett. sez. prov. loc.",
        "ecc. etc. a.C. d.C. S.p.A. S.r.l. s.p.a. s.r.l. sec. min. max. cit. ss.",
    ),
    "lt": ("pvz. dr. prof. doc. gerb. šv. žr. nr. tel. vad.", "kt. pan. tūkst. mln. proc. val."),
    "lv": ("piem. dr. prof. nr. tālr. sk. t.i. t.s. sv. plkst.", "utt. u.c. milj. tūkst. lpp."),
    "nl": (
        "dhr. mevr. mw. dr. drs. prof. mr. ir. ing. St. bijv. bv. o.a. d.w.z. m.b.t. i.p.v. "
        "t.o.v. ca. nr. blz. pag. tel. incl. excl. resp. vgl. zgn.",
        "enz. etc. e.d. e.a. a.u.b. mln. mld. jl.",
    ),
    "no": (
        "f.eks. bl.a. ca. dvs. evt. hr. dr. prof. nr. kl. jf. pga. iflg. inkl. ekskl. tlf. St.",
        "osv. m.m. m.fl. mv. mill. mrd. stk.",
    ),
    "pl": (
        "np. tzw. tj. tzn. m.in. prof. inż. hab. ks. św. ul. al. pl. godz. tel. str. art. ust. "
        "ds. woj. gen. pt. zob.",
        "itd. itp. r. w. tys. proc. min. br.",
    ),
    "pt": (
        "sr. sra. srta. srs. sras. dr. dra. drs. prof. profa. eng. arq. exmo. exma. ilmo. sto. "
        "sta. av. pça. rod. pág. págs. p. pp. cap. art. n. núm. vol. fig. tel. aprox. ex. p.ex. "
        "cf. vs. apto. ap. depto. obs. séc.",
        "etc. a.C. d.C. S.A. Cia. Ltda. Lda. Jr. máx. mín. min. ed. hab.",
    ),
    "ro": ("dl. dna. dr. prof. ing. sf. str. bd. nr. pag. art. tel. ex. aprox. jud.", "etc. ș.a."),
    "ru": (
        "ул. просп. пр. пл. наб. пос. дер. г. д. с. р. оз. кв. корп. стр. гл. ст. п. ч. т. табл. "
        "см. ср. напр. св. проф. акад. доц. тов. тел. ок. прим. англ. лат. франц. греч. т.е. "
        "т.к. т.н.",
        "гг. в. вв. др. т.д. т.п. н.э. тыс. млн. млрд. руб. коп. долл. чел. шт. экз. обл. мин.",
    ),
    "sk": (
        "napr. tzv. tj. t.j. resp. č. čl. ods. str. obr. tel. ul. sv. p. dr. prof. doc. Ing. Mgr. "
        "MUDr. JUDr. PhDr.",
        "atď. hod. min. tis. mld. stor. s.r.o.",
    ),
    "sl": ("npr. tj. t.i. oz. dr. prof. mag. g. sv. ul. št. str. tel.", "itd. ipd. idr. d.o.o."),
    "sr": ("npr. tj. tzv. prof. g. sv. ul. br. str. tel. čl.", "itd. sl. mil."),
    "sv": ("t.ex. bl.a. dvs. d.v.s. ca. kl. nr. s.k. p.g.a. inkl. exkl. prof.", "osv. m.m. m.fl."),
    "tr": ("Dr. Prof. Doç. Av. Sn. Yrd. Op. Uzm. Alb. Hz. bkz. örn. No.", "vb. vs. Cad. Mah. Şti."),
    "uk": (
        "вул. просп. пл. пров. м. с. ім. буд. кв. ст. п. стор. табл. напр. св. проф. акад. тел.",
        "р. рр. ін. т.д. т.п. тис. млн. млрд. грн. коп. обл. хв. шт.",
    ),
}
_BEFORE_NAMES = {"ru": "им. рис. род. пер. о.", "uk": "див. рис.", "pl": "im. ok."}

WORDS = {
    language: {
        "leading_abbreviations": leading,
        "other_abbreviations": other,
        "before_names": _BEFORE_NAMES.get(language, ""),
    }
    for language, (leading, other) in _ABBREVIATIONS.items()
}
