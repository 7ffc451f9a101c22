"""German words, by the fields of `Usage`."""

_DETERMINERS = """
    der die das den dem des ein eine einer einen einem eines am im vom zum zur beim ins ans aufs
    mein meine meiner meinen meinem meines dein deine deiner deinen deinem deines sein seine
    seiner seinen seinem seines ihr ihre ihrer ihren ihrem ihres unser unsere unserer unseren
    unserem unseres euer eure eurer euren eurem jede jeder jeden jedem jedes dessen deren
    diese dieser diesen diesem dieses
"""

WORDS = {
    "leading_abbreviations": """
        Dr. Prof. Hr. Hrn. Frl. Dipl. Ing. Dipl.-Ing. Dipl.-Kfm. Dipl.-Psych. Dr.-Ing. Mag.
        Mr. Mrs. St. Fa. Gebr. hl. med. dent. rer. nat. phil. jur. habil. h.c.
        Abb. Abs. Abschn. Anm. Az. Bd. Bde. Kap. Nr. Nrn. Rn. Rdnr. Ziff. Tab. Tel. Hrsg. hrsg.
        vgl. bzw. ca. z.B. z.b. z.T. d.h. v.a. u.U. i.d.R. i.V.m. i.S.d. i.S.v. i.H.v. z.Hd.
        sog. bspw. bzgl. ggf. ggfs. evtl. inkl. exkl. zzgl. abzgl. einschl. insb. insbes. lt. gem.
        geb. gest. gegr. ehem. stellv. mind. rd. vs. eigtl. urspr. zit. ggü. entspr. bsp.
    """,
    "other_abbreviations": """
        usw. usf. u.a. etc. ff. ebd. al. u.ä. u.Ä. o.ä. o.Ä. u.v.a. u.dgl. a.a.O. s.u.
        e.V. e.K. Chr.
        Mio. Mill. Mrd. Tsd. Std. Min. Sek. Stk. Pfd. Jh. Jhd. Jhdt. Jahrh. Jg. Aufl. Ausg. Anh.
        Verf. Übers. Bearb. Hg. Ltd. Corp. Inc. Co. Str. Pl. Nachf. Einw. Ew. Gew. Sg. Plur. Gr.
        Febr. Jän. USt. Mwst. MWSt. Kto. Bhf. Wdh. Zi. Whg. Lkr. Krs. Bez. Reg. Abg. Vors.
        dt. engl. franz. ital. griech. altgriech. lat. span. russ. poln. arab. hebr. chin. jap.
        amerik. europ. niederl. schweiz. ahd. mhd. evang. kath. jährl. monatl. wöchentl. tägl.
        zzt. ausschl. zusätzl. gesetzl. öffentl. staatl. techn. elektr. chem. wiss. verh.
        gez. bez. zw. od. versch. vorauss. durchschn. allg. sen. jun.
    """,
    "before_numbers": "art no fig vol lit rz ver",
    "before_letters": """
        vitamin hepatitis plan typ klasse gruppe variante anhang anlage teil block halle gebäude
        größe buchstabe buchstaben
    """,
    "openers": """
        der die das den dem des ein eine einer einen einem eines dies diese dieser dieses diesen
        diesem er es wir ich du man sie ihr ihre sein seine mein meine unser unsere dein deine
        wer was wann wo wie warum wieso weshalb welche welcher welches und oder aber doch denn
        wenn falls weil da dass ob obwohl während nachdem bevor als sobald
        dann danach davor dabei dafür dagegen daher damit darum darauf daraufhin darin darüber
        davon dazu dadurch deshalb deswegen dennoch trotzdem jedoch allerdings außerdem zudem also
        auch nur noch schon so nun jetzt heute gestern damals später zuvor zuerst zunächst zuletzt
        anschließend schließlich seitdem seither inzwischen insgesamt dort hier bitte leider
        vielleicht sonst somit erst bereits bisher immer oft manchmal nicht nein ja
        in im am an auf aus bei beim mit nach seit von vom vor zu zum zur für gegen ohne um über
        unter durch bis ab trotz wegen laut neben zwischen
        alle alles viele einige manche andere beide jeder jede jedes kein keine niemand nichts
        weitere mehr ist sind war waren hat haben hast gibt kann können wird werden
    """,
    "linking_words": """
        der die das den dem des eine einer einen einem eines am im vom zum zur beim ins in von für
        bei gegen ohne über unter durch zwischen seit wegen und oder aber sowie sondern als wie dass
        weil wenn ob meine seine seiner seinen seinem ihre ihrer ihren ihrem unsere diese dieser
        diesen diesem keine herr herrn
    """,
    "before_ordinals": _DETERMINERS,
    "after_ordinals": """
        januar jänner februar märz april mai juni juli august september oktober november dezember
        jan feb mär apr jun jul aug sep sept okt nov dez jahrhundert jahrhunderts jh jahrtausend
        auflage aufl klasse platz mal geburtstag minute stock etage spieltag liga bundesliga
    """,
}
