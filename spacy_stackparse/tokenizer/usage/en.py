"""English words, by the fields of `Usage`."""

WORDS = {
    "leading_abbreviations": """
        Mr. Mrs. Ms. Mx. Messrs. Mme. Mlle. Dr. Drs. Prof. Profs. Rev. Revd. Fr. Msgr. Hon. Rt.
        Pres. Gov. Sen. Sens. Rep. Reps. Amb. Atty. Supt. Insp. Det. Asst. Gen. Lt. Lieut. Col. Maj.
        Capt. Cmdr. Cdr. Brig. Adm. Sgt. Cpl. Pvt. Pfc. Spc. Mt. Mts. Ste. Attn.
        mr. mrs. dr. prof. MR. MRS. DR. PROF. GEN. FIG.
        Fig. Figs. Eq. Eqs. Eqn. Eqns. Thm. Defn. Tbl. Ch. Chs. Nos. vol. vols. pp.
        e.g. i.e. cf. viz. vs. v. ca. esp. incl. excl. abbr. a.k.a. w.r.t.
    """,
    "other_abbreviations": """
        etc. approx. al.
        ibid. Ibid. cit. seq. et.al. resp. misc. Misc. eds. Eds. edn. transl. Suppl. suppl.
        Inc. Corp. Co. Cos. Ltd. Pty. Bros. Mfg. Intl. Natl. Assn. Assoc. Dept. dept. Depts. Univ.
        Inst. Govt. govt. Jr. Sr. Jnr. Snr. Esq. Ph.D. B.Sc. M.Sc. M.Phil. D.Phil. Ed.D. LL.B. LL.M.
        St. Ave. Blvd. Rd. Ln. Hwy. Pkwy. Ct. Sq. Bldg. Apt. Ft. Tel. Proc. Conf. Acad. Sci.
        Jan. Feb. Mar. Apr. Jun. Jul. Aug. Sep. Sept. Oct. Nov. Dec. Mon. Tue. Tues. Wed. Thu. Thur.
        Thurs. Fri. a.m. p.m. avg. appt. acct. qty. pkg. tsp. tbsp. sq. yrs. hrs. lbs. oz. ft.
        u.s. u.k. p.s. n.b. n.d. q.v. Ont. Tex. Wyo. Vt. W.Va. Penn. Wisc.
    """,
    "before_numbers": """
        no nos nr num fig figs tab eq eqn ref refs sec secs sect art arts chap ch para paras pt ver
        rev ed ex ext tel est min max op pg pgs app alg prop def lem cor reg rm ste stat sat sun
    """,
    "common_words": "no art arts app ex sat sun tab prop chap stat ref refs rev op sec secs",
    "before_letters": """
        vitamin vitamins hepatitis plan type grade class group option appendix exhibit figure table
        section part phase series model block gate terminal building room size letter war
    """,
    "openers": """
        the a an this that these those there here it its he she we they you his her our their my
        your who what when where which why how but and or yet so if although though because while
        since unless however moreover furthermore meanwhile nevertheless therefore thus hence
        instead otherwise then now also still later afterwards finally today yesterday tomorrow
        in on at for from with without by as after before during despite according to of about
        some many most each every both all any several such other others another neither none no
        not nobody nothing everyone everybody everything someone something anyone
        is are was were do does did can could would should have has had please let thanks yes
        maybe perhaps sometimes often even only just once unfortunately
    """,
    "linking_words": """
        the a an of to in on at for from with by as into onto than between among via per and or but
        nor that which whose whom if because although while when where my your his its our their
        is are was were be been being has have had will would could should said says called named
        i he she we they
    """,
    "speech_verbs": """
        said says asked asks added adds replied answered shouted cried called yelled screamed
        exclaimed whispered muttered demanded wondered wrote writes tweeted told tells continued
    """,
}
