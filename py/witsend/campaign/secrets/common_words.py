"""English words that do not give a horror away when they are only a part of its name."""

ARTICLES = frozenset({"a", "an", "the"})

# These hide nothing, even as a horror's whole name.
LITTLE_WORDS = ARTICLES | frozenset(
    """
    about above across after again against all along among and another any are around as at away
    be been before behind being below beneath beside between beyond both but by can comes could
    did do does down dr each every for from had has have he her here him his how if in inside into
    is it its me mr mrs ms my near no none not now of off on once one ones only onto or other our
    out outside over own she so some st than that their them then there these they this those
    through to too under until up upon us was we were what when where which while who whom whose
    why will with within without yes yet you your
    das de del der des die du el la le les los und van von
    """.split()
)

# "The Thing in the Well" is not given away by "thing" or by "well". A word that is missing here
# counts as a proper name, so the text is held back and the GM is told.
ORDINARY_WORDS = frozenset(
    """
    action air alien alive altar ancient angel angry animal answer apparition arm army arrive ash
    asleep attack attic aunt avatar awake awful baby back bad barn basement bath beach bear beast
    bed bell big bird birth bite bitter black bleed blind blood bloody blue boat body bone book
    bottom box boy brain break breath bride bridge bright broken brother brown build burn burnt bury
    cabin call camp candle captain car carry castle cat cave cellar chain chamber change chant
    chapel check child choir church circle city claw clock close cloud coffin cold color colour come
    condition corpse counter country crawl creature creep crew crimson crow crowd crown cry crypt
    cult curse cut dance dark darkness daughter dawn day dead death deep desert devour diary dinner
    discover doctor dog doll door double dread dream drink drown dry dust dweller dying ear earth
    east eat eater egg eight elder empty encounter end endless enter escape evil eye eyeless face
    faceless fall false family farm fat father fear feast feed field fight figure final find finger
    fire first fish five flame flesh flight flock floor fly fog follow foot forest form found four
    fresh friend frozen full game garden gate ghost giant girl glass glimpse god gold golden good
    grave gray great greater green grey grin ground group grow guard guardian guest hair half hall
    hand hang haunt haunter head headless hear heart hidden high hill hole hollow holy home horde
    horrible horror horse hospital hot hound hour house huge human hunger hungry hunt hunter husband
    ice idol inn iron island journal judge keeper key kill killer king kitchen knife lady lake lamp
    land large last late laugh leader learn leg lesser letter library life light lighthouse little
    live lonely long look lord loss lost love low machine mad madness maid major man mark mask mass
    master meat meet men meter midnight mill mind mine minor mirror miss mist mob monster moon
    morning mother mountain mouth move mud murder music name nameless nest new next night nightmare
    nine noise north number nurse ocean office old open other pack pain paint pale pass people
    person photograph picture piece pit place plant pool portrait power priest prince prisoner
    professor queen quiet rain rat read realise realize red reflection remains return rise rite
    ritual river road roll room root rot rotten rule run sailor salt sand scene scream sea second
    secret see seen servant seven shadow shape ship sick sight sign silence silent silver sing sir
    sister six skin skull sky sleep sleeper slow small smell smile smoke snake snow soldier someone
    something son song soul sound south space spawn speak spell spider spirit stair stalker stand
    star stat station statue step stone storm strange stranger street study summon sun swarm table
    take talk tall teeth temple ten terrible terror test thin thing third thousand three tide time
    tomb tongue tooth touch tower town train tree true truth tunnel turn twin two uncle unknown
    unseen valley victim village violence vision visit visitor voice void wait wake walk walker wall
    war watch watcher water wear weep well west wet whisper whisperer white widow wife wild wind
    window wing winter witness woman wood word world worm wound wrong yellow young
    """.split()
)
