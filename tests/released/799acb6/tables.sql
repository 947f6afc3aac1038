PRAGMA application_id = 1213878852;
PRAGMA user_version = 1;
PRAGMA journal_mode = wal;
BEGIN TRANSACTION;
CREATE TABLE changes (       -- only ever appended to
    table_id TEXT NOT NULL,
    seq INTEGER NOT NULL,
    undone INTEGER NOT NULL, -- how many moves it takes back
    entries TEXT NOT NULL,   -- the lines that it adds to the record
    PRIMARY KEY (table_id, seq)
) WITHOUT ROWID;
INSERT INTO "changes" VALUES('0449ce3793b9ae2d760546e670b31d8b',1,0,'Ann: sit 1000
');
INSERT INTO "changes" VALUES('0449ce3793b9ae2d760546e670b31d8b',2,0,'Bob: sit 1000
');
INSERT INTO "changes" VALUES('0449ce3793b9ae2d760546e670b31d8b',3,0,'Ann: stake 10
');
INSERT INTO "changes" VALUES('0449ce3793b9ae2d760546e670b31d8b',4,0,'Bob: cover
');
INSERT INTO "changes" VALUES('0449ce3793b9ae2d760546e670b31d8b',5,0,'Ann: main 7
');
INSERT INTO "changes" VALUES('0a00561b282787ef36b31d57e9a5e1a4',1,0,'Ann: stake 20
');
INSERT INTO "changes" VALUES('17ed386bd6e1dbe5a1117ce13e541c4e',1,0,'Ann: sit 1000
');
INSERT INTO "changes" VALUES('17ed386bd6e1dbe5a1117ce13e541c4e',2,0,'Bob: sit 1000
');
INSERT INTO "changes" VALUES('17ed386bd6e1dbe5a1117ce13e541c4e',3,0,'Cat: sit 1000
');
INSERT INTO "changes" VALUES('17ed386bd6e1dbe5a1117ce13e541c4e',4,0,'Dan: sit 1000
');
INSERT INTO "changes" VALUES('17ed386bd6e1dbe5a1117ce13e541c4e',5,0,'Zoë: sit 1000
');
INSERT INTO "changes" VALUES('17ed386bd6e1dbe5a1117ce13e541c4e',6,0,'Ann: stake 12
');
INSERT INTO "changes" VALUES('17ed386bd6e1dbe5a1117ce13e541c4e',7,0,'Bob: cover 6
');
INSERT INTO "changes" VALUES('17ed386bd6e1dbe5a1117ce13e541c4e',8,0,'Cat: cover 6
');
INSERT INTO "changes" VALUES('17ed386bd6e1dbe5a1117ce13e541c4e',9,0,'Ann: throw 3 4
');
INSERT INTO "changes" VALUES('17ed386bd6e1dbe5a1117ce13e541c4e',10,0,'Ann: throw 1 1
');
INSERT INTO "changes" VALUES('17ed386bd6e1dbe5a1117ce13e541c4e',11,1,'');
INSERT INTO "changes" VALUES('17ed386bd6e1dbe5a1117ce13e541c4e',12,0,'Ann: throw 2 3
');
INSERT INTO "changes" VALUES('17ed386bd6e1dbe5a1117ce13e541c4e',13,0,'Ann: throw 6 1
');
INSERT INTO "changes" VALUES('17ed386bd6e1dbe5a1117ce13e541c4e',14,0,'Dan: leave
');
INSERT INTO "changes" VALUES('17ed386bd6e1dbe5a1117ce13e541c4e',15,0,'Cat: buy 50
');
INSERT INTO "changes" VALUES('17ed386bd6e1dbe5a1117ce13e541c4e',16,0,'Bob: stake 30
');
INSERT INTO "changes" VALUES('6d03605528250f1d82fe67949008eaa3',1,0,'Ann: sit 1000
');
INSERT INTO "changes" VALUES('6d03605528250f1d82fe67949008eaa3',2,0,'Bob: sit 1000
');
INSERT INTO "changes" VALUES('6d03605528250f1d82fe67949008eaa3',3,0,'Ann: stake 10
');
INSERT INTO "changes" VALUES('6d03605528250f1d82fe67949008eaa3',4,0,'Bob: cover
');
INSERT INTO "changes" VALUES('6d03605528250f1d82fe67949008eaa3',5,0,'Ann: main 7
');
INSERT INTO "changes" VALUES('6d03605528250f1d82fe67949008eaa3',7,0,'@shake 1 0 a1f03a82d7a0b15521bd894c42c670640a101bde94681eece1110cbd276baac7 660f348291bc6959a54f75a462f0247df8d650ec70991759ae48873f1d7f6d08
@shake 1 255 5e9d00728af3e392eaaf8767602aca3b8a49cd962d4d58cfc2614fdd963b1c86 1ddf51c3d0e1cd7e7e989b88998744af669d1e3781d89276735a613b06efbf15
Ann: throw 5 1
');
INSERT INTO "changes" VALUES('6d03605528250f1d82fe67949008eaa3',9,0,'@shake 2 0 5e5eedea86216ba1f2e6d3a325612af98d6cb6860fd8dffd9ccd0338be9b98af -
@shake 2 255 2b0c834bd2be29fc692cbe8056995a7e532bd5f70d6ae4e19cc475a2a7c6b6ca 616f239fbeed27fa00ed2656ac728b9a1114a5634eb6ad208dfa1f18c55e5280
@unshaken 2 Ann
Ann: no-throw unshaken
');
INSERT INTO "changes" VALUES('6d03605528250f1d82fe67949008eaa3',11,0,'@shake 3 255 dff8d7485e737bd4b2b3acc387bdfd1771403c6424af9656ff83b32063464864 30f6cfe8fb54867dd4026fd9f0a6f4598300130034e99fc133b79020153ffdcf
Ann: throw 6 5
');
INSERT INTO "changes" VALUES('7847f425f973ebd7636fe2342cd60922',1,0,'Ann: sit 100
');
INSERT INTO "changes" VALUES('7847f425f973ebd7636fe2342cd60922',2,0,'Bob: sit 100
');
INSERT INTO "changes" VALUES('7847f425f973ebd7636fe2342cd60922',3,0,'Ann: stake 60
');
INSERT INTO "changes" VALUES('7847f425f973ebd7636fe2342cd60922',4,0,'Bob: cover
');
INSERT INTO "changes" VALUES('7847f425f973ebd7636fe2342cd60922',5,0,'Ann: throw 3 4
');
INSERT INTO "changes" VALUES('7847f425f973ebd7636fe2342cd60922',6,0,'Ann: throw 5 2
');
INSERT INTO "changes" VALUES('bbe80f40a2e7a618db97f5be06b9a39e',1,0,'Ann: sit 1000
');
INSERT INTO "changes" VALUES('bbe80f40a2e7a618db97f5be06b9a39e',2,0,'Bob: sit 1000
');
INSERT INTO "changes" VALUES('bbe80f40a2e7a618db97f5be06b9a39e',3,0,'Cat: sit 1000
');
INSERT INTO "changes" VALUES('bbe80f40a2e7a618db97f5be06b9a39e',4,0,'@bot cautious Prudence
Prudence: sit 1000
');
INSERT INTO "changes" VALUES('bbe80f40a2e7a618db97f5be06b9a39e',5,0,'Ann: stake 20
');
INSERT INTO "changes" VALUES('bbe80f40a2e7a618db97f5be06b9a39e',6,0,'Bob: cover 8
');
INSERT INTO "changes" VALUES('bbe80f40a2e7a618db97f5be06b9a39e',8,0,'Prudence: cover 12
');
INSERT INTO "changes" VALUES('bbe80f40a2e7a618db97f5be06b9a39e',9,0,'Cat: offer 2 to 9 on win
');
INSERT INTO "changes" VALUES('bbe80f40a2e7a618db97f5be06b9a39e',10,0,'Bob: take 1
');
INSERT INTO "changes" VALUES('bbe80f40a2e7a618db97f5be06b9a39e',11,0,'Ann: main 6
');
INSERT INTO "changes" VALUES('bbe80f40a2e7a618db97f5be06b9a39e',13,0,'Ann: throw 4 5
');
CREATE TABLE replies (
    table_id TEXT NOT NULL,
    receipt TEXT NOT NULL,   -- a hash of the token and the move's id
    status INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (table_id, receipt)
) WITHOUT ROWID;
INSERT INTO "replies" VALUES('0449ce3793b9ae2d760546e670b31d8b','11a0bd6a3eaa184396258b3eb32fb6b12884fb1a6ad828e8596d67582e8ba821',200,'{"seq":4,"moves":["Bob: cover"]}');
INSERT INTO "replies" VALUES('0449ce3793b9ae2d760546e670b31d8b','55ee9f7cf859614874f4792edac438d471074717c2f32c2010f0e37261a3ee72',200,'{"seq":7,"moves":[]}');
INSERT INTO "replies" VALUES('0449ce3793b9ae2d760546e670b31d8b','b1514e757f3cf0c3873d016f9d9fcdecdf534b36ede8e0908004a311a11293d7',200,'{"seq":3,"moves":["Ann: stake 10"]}');
INSERT INTO "replies" VALUES('0449ce3793b9ae2d760546e670b31d8b','c06a06ca111e8eddde19b4229ebb9c5a2c2a0efd57da237adc474273514de2d1',200,'{"seq":5,"moves":["Ann: main 7"]}');
INSERT INTO "replies" VALUES('0a00561b282787ef36b31d57e9a5e1a4','b49ff3ff5f9ae190e6ccc60787ad892baf2e78655b08384bd742bf0a123318e3',200,'{"seq":1,"moves":["Ann: stake 20"]}');
INSERT INTO "replies" VALUES('17ed386bd6e1dbe5a1117ce13e541c4e','14c2594783ee35068cccfead37188dfb41f2c6e7251bf9d6aefa22280412831a',200,'{"seq":10,"moves":["Ann: throw 1 1"]}');
INSERT INTO "replies" VALUES('17ed386bd6e1dbe5a1117ce13e541c4e','1a7e57c2a8e28f8b858c9cd7ff1b21c95eaee85dd1716c66cb445c51b808100a',200,'{"seq":13,"moves":["Ann: throw 6 1"]}');
INSERT INTO "replies" VALUES('17ed386bd6e1dbe5a1117ce13e541c4e','2eda83f1258f573da6751eb00fe883e4de7d126d099dc6ca0a6d209947ddbf7d',200,'{"seq":11,"moves":[]}');
INSERT INTO "replies" VALUES('17ed386bd6e1dbe5a1117ce13e541c4e','56bf021c525eb6b455758b9a7fc4ddcbba57866f82c4ef6342b5368e29905352',200,'{"seq":14,"moves":["Dan: leave"]}');
INSERT INTO "replies" VALUES('17ed386bd6e1dbe5a1117ce13e541c4e','58670ccac1829041016cb6360740e070859dd0353dcf9aa0953475ee5e0ca376',200,'{"seq":6,"moves":["Ann: stake 12"]}');
INSERT INTO "replies" VALUES('17ed386bd6e1dbe5a1117ce13e541c4e','5a094f3d7796719838a3e53a8c03986cede76d6161de8ce16b641551ca3b2fc7',200,'{"seq":8,"moves":["Cat: cover 6"]}');
INSERT INTO "replies" VALUES('17ed386bd6e1dbe5a1117ce13e541c4e','610dfa5cd581c9727af4b69f1de6400990648dfb62b066bdbe330700516982fc',200,'{"seq":18,"moves":[]}');
INSERT INTO "replies" VALUES('17ed386bd6e1dbe5a1117ce13e541c4e','689fa222d1576c72ea87f7dd1c9c68a8cff17b53e8d4a7dea1055caf69385aa7',200,'{"seq":9,"moves":["Ann: throw 3 4"]}');
INSERT INTO "replies" VALUES('17ed386bd6e1dbe5a1117ce13e541c4e','738cd9afde5d7c89553d2d26003457a8e74d86a6f6a2f2ec8653e13e8cac94fd',200,'{"seq":16,"moves":["Bob: stake 30"]}');
INSERT INTO "replies" VALUES('17ed386bd6e1dbe5a1117ce13e541c4e','a2d650295c3b9ab86bef6bebeaf770c8bf3ab3195d33de6866ef615cdebcb097',409,'{"code":"not-caster","message":"Bob has the box, so Zo\u00eb cannot throw"}');
INSERT INTO "replies" VALUES('17ed386bd6e1dbe5a1117ce13e541c4e','b5812a7c81eef8d701e16a1e32afaeec22bcbc5efdea5393ae4c4357d84b8aae',200,'{"seq":12,"moves":["Ann: throw 2 3"]}');
INSERT INTO "replies" VALUES('17ed386bd6e1dbe5a1117ce13e541c4e','c9bbf2f61875708d0a9e7c24be6428ff1e45430a335284d69bd95e1cbee36af8',200,'{"seq":17,"moves":[]}');
INSERT INTO "replies" VALUES('17ed386bd6e1dbe5a1117ce13e541c4e','cc4261e4ef58f7a0143b69c219409848a251f1aa97cb02865700d8b0df4a5e39',200,'{"seq":7,"moves":["Bob: cover 6"]}');
INSERT INTO "replies" VALUES('17ed386bd6e1dbe5a1117ce13e541c4e','d99f43b6423757a2179f1665d70a401f03f74a559e615ecd4990cd473e62d2b2',200,'{"seq":15,"moves":["Cat: buy 50"]}');
INSERT INTO "replies" VALUES('6d03605528250f1d82fe67949008eaa3','13334fd72c647eda7beb071175ce09a69ea3af1c3bb3a54fcb514d7c7fc234f0',200,'{"seq":4,"moves":["Bob: cover"]}');
INSERT INTO "replies" VALUES('6d03605528250f1d82fe67949008eaa3','23be799614c6b33056a24edcc36ba77b5c31e4291e6291c46b4d9d85d4d96490',200,'{"seq":7,"moves":["Ann: throw 5 1"]}');
INSERT INTO "replies" VALUES('6d03605528250f1d82fe67949008eaa3','3c0354c0e76f58c5db7c5304e3722a4ee2366239709ae89f2a0032d259374968',200,'{"seq":11,"moves":["Ann: throw 6 5"]}');
INSERT INTO "replies" VALUES('6d03605528250f1d82fe67949008eaa3','5138774fd0af0bbb40e2134b910d020d0c35643c4ec1a40a080aed2f28c17bea',200,'{"seq":9,"moves":["Ann: no-throw unshaken"]}');
INSERT INTO "replies" VALUES('6d03605528250f1d82fe67949008eaa3','6942f5841df7fdef4fe519fa10284e386a8de84ba13a417ede2d31ae51e3eb17',200,'{"seq":5,"moves":["Ann: main 7"]}');
INSERT INTO "replies" VALUES('6d03605528250f1d82fe67949008eaa3','8669c977803acad5a9856ad809e51692cdb40c694600a13b6898352a3e4bcf81',200,'{"seq":3,"moves":["Ann: stake 10"]}');
INSERT INTO "replies" VALUES('7847f425f973ebd7636fe2342cd60922','2ccd9c8a4b59ff9f2b81620268ed0355dc9750c0225140b1b19a77859b2f8490',200,'{"seq":3,"moves":["Ann: stake 60"]}');
INSERT INTO "replies" VALUES('7847f425f973ebd7636fe2342cd60922','3833d8e32c31106e1fa6300a8095b5d1ae4f213b654440a82214f13e2e1e2839',200,'{"seq":4,"moves":["Bob: cover"]}');
INSERT INTO "replies" VALUES('7847f425f973ebd7636fe2342cd60922','4aa3acc923e62545e95ef2ddd32343fb3b1ff6a1659b4cd75919cc9f5d68019d',200,'{"seq":5,"moves":["Ann: throw 3 4"]}');
INSERT INTO "replies" VALUES('7847f425f973ebd7636fe2342cd60922','b49ff3ff5f9ae190e6ccc60787ad892baf2e78655b08384bd742bf0a123318e3',200,'{"seq":6,"moves":["Ann: throw 5 2"]}');
INSERT INTO "replies" VALUES('7847f425f973ebd7636fe2342cd60922','c77c502ee4aa7b47499e0e55c054f08d5495d07265dd8744ad6f81e063ec67a7',409,'{"code":"finished","message":"this game is finished"}');
INSERT INTO "replies" VALUES('bbe80f40a2e7a618db97f5be06b9a39e','221fde6fa6bb80b71a48fc979b1be438db89d6d502a758cd214c63c42d23927c',200,'{"seq":7,"moves":[]}');
INSERT INTO "replies" VALUES('bbe80f40a2e7a618db97f5be06b9a39e','360f8df581d2513da25557cfdc1a1f55e7136bbff10b286cb5203be5bb605d2e',200,'{"seq":11,"moves":["Ann: main 6"]}');
INSERT INTO "replies" VALUES('bbe80f40a2e7a618db97f5be06b9a39e','395d4bb8c3b323facde657a0c0099865e38999f4193d7c68e5d063973a200f45',409,'{"code":"not-caster","message":"Ann has the box, so Bob cannot call the main"}');
INSERT INTO "replies" VALUES('bbe80f40a2e7a618db97f5be06b9a39e','3f7e409950b9eaadeabeec1f0d95d2386dd0576aed36ec529c02bf6d38f21f23',200,'{"seq":10,"moves":["Bob: take 1"]}');
INSERT INTO "replies" VALUES('bbe80f40a2e7a618db97f5be06b9a39e','b4d4a2e4690e5ed0902d63ed1af3db6ded3efc4e7feda41fc85fa388784f3aca',200,'{"seq":9,"moves":["Cat: offer 2 to 9 on win"]}');
INSERT INTO "replies" VALUES('bbe80f40a2e7a618db97f5be06b9a39e','b9d48e23d21ebed169ecf3ebd3ad0ff5f2d2c41333f528cd4a8d6ca762ba4ada',200,'{"seq":13,"moves":["Ann: throw 4 5"]}');
INSERT INTO "replies" VALUES('bbe80f40a2e7a618db97f5be06b9a39e','de468fdc45eb475efe2a157036228652752bb9edf7862d234254202ef478a591',200,'{"seq":6,"moves":["Bob: cover 8"]}');
INSERT INTO "replies" VALUES('bbe80f40a2e7a618db97f5be06b9a39e','e55e1d444e2ad7c9cb883c5c6e1c9bd6a17751fe03dde98fc2653fba6f163689',200,'{"seq":5,"moves":["Ann: stake 20"]}');
CREATE TABLE seats (
    table_id TEXT NOT NULL,
    name TEXT NOT NULL,
    key TEXT NOT NULL,
    PRIMARY KEY (table_id, name)
) WITHOUT ROWID;
INSERT INTO "seats" VALUES('0449ce3793b9ae2d760546e670b31d8b','Ann','394ff874fdf59df00e51aaacc16a8ce0c0e9b9825dd8fe1a02e110c70038cc33');
INSERT INTO "seats" VALUES('0449ce3793b9ae2d760546e670b31d8b','Bob','ae11088ff730eaaf6644a4a7267bb39a8fed6e3a9cc69aef0bc801a0bde60cb8');
INSERT INTO "seats" VALUES('0a00561b282787ef36b31d57e9a5e1a4','Ann','008c5bd26cda0b716ef652810289f6301046488d39556d521252377f7e00305f');
INSERT INTO "seats" VALUES('0a00561b282787ef36b31d57e9a5e1a4','Bob','23087e9a003523adb7baf6fcd996ac4c0f23ec629f33aee5c0573672101ca8f0');
INSERT INTO "seats" VALUES('17ed386bd6e1dbe5a1117ce13e541c4e','Ann','65b82601af476a172bc35a5670f9a115b1e4ed2f980969d85d4be2a7a4fb7b91');
INSERT INTO "seats" VALUES('17ed386bd6e1dbe5a1117ce13e541c4e','Bob','3accee9f5c10a1f3a263a120e951447f043262dad56a6420ca7a4db2650316ee');
INSERT INTO "seats" VALUES('17ed386bd6e1dbe5a1117ce13e541c4e','Cat','55b0f72aad3658c812b36cd1da20c92d9792016b18a61cbf5c44fef41f9a74e7');
INSERT INTO "seats" VALUES('17ed386bd6e1dbe5a1117ce13e541c4e','Zoë','e4e2080e7bf1a673702ca5315ddaac8dc140dc3c9c2e13eb5d94121ee4b7451b');
INSERT INTO "seats" VALUES('6d03605528250f1d82fe67949008eaa3','Ann','0a9f4bf97a8726af060e1283afeb95fe7e9c8f9d9dc65fd7682dd1dc18243717');
INSERT INTO "seats" VALUES('6d03605528250f1d82fe67949008eaa3','Bob','09bac4151c00b6f36564e734389c960e428c75cd2a3f2686fc3ef4e78e4f0a95');
INSERT INTO "seats" VALUES('7847f425f973ebd7636fe2342cd60922','Ann','008c5bd26cda0b716ef652810289f6301046488d39556d521252377f7e00305f');
INSERT INTO "seats" VALUES('7847f425f973ebd7636fe2342cd60922','Bob','23087e9a003523adb7baf6fcd996ac4c0f23ec629f33aee5c0573672101ca8f0');
INSERT INTO "seats" VALUES('bbe80f40a2e7a618db97f5be06b9a39e','Ann','9f455b3662057be103297a28d4a21680e6d60b8da9d75f4469cfe0cd9061795e');
INSERT INTO "seats" VALUES('bbe80f40a2e7a618db97f5be06b9a39e','Bob','e725e119cdd4022acf8fa4e143a314afa789443b13b6ede2f642646318143b40');
INSERT INTO "seats" VALUES('bbe80f40a2e7a618db97f5be06b9a39e','Cat','998e16d40e14b940606cd83a64711ded82dd01469f0615e4ffde374cc917d0ba');
CREATE TABLE tables (
    id TEXT PRIMARY KEY,
    host_key TEXT NOT NULL,
    header TEXT NOT NULL,    -- the start of the record
    standing TEXT NOT NULL   -- JSON: what live play knows beyond the record
);
INSERT INTO "tables" VALUES('7847f425f973ebd7636fe2342cd60922','5c0b2ee92c3da7e430b28e2fd85bab533f601e5d16d3ad05172ccb1642a7fccf','hazard 1
rules gamester
set main thrown
set mains 5 6 7 8 9
set missed_main rethrow
set nicks all
set stakes cover
set split even
set odds none
set bank_cut 0
set outs_to_pass 1
set crabs_count true
set box_fee 0
set dice_calls 0
set max_stake 0
set money chips

@dice real
@purse 100
@target 150
','{"seq": 7, "barrier": 6, "turn_timer": 45, "flow": {"quiet_until": 1700000002.062922, "asked_at": 1700000002.042922, "turn_began": 1700000002.042922, "answered": [], "inside": [], "lands_at": null, "manner": null, "caster_absent": false, "shake": null}, "throwing": null, "rematch": "0a00561b282787ef36b31d57e9a5e1a4"}');
INSERT INTO "tables" VALUES('0a00561b282787ef36b31d57e9a5e1a4','5c0b2ee92c3da7e430b28e2fd85bab533f601e5d16d3ad05172ccb1642a7fccf','hazard 1
rules gamester
set main thrown
set mains 5 6 7 8 9
set missed_main rethrow
set nicks all
set stakes cover
set split even
set odds none
set bank_cut 0
set outs_to_pass 1
set crabs_count true
set box_fee 0
set dice_calls 0
set max_stake 0
set money chips

@dice real
@purse 100
@target 150
Ann: sit 100
Bob: sit 100
','{"seq": 1, "barrier": 0, "turn_timer": 45, "flow": {"quiet_until": 1700000002.080411, "asked_at": 1700000002.080411, "turn_began": 1700000002.080411, "answered": [], "inside": [], "lands_at": null, "manner": null, "caster_absent": false, "shake": null}, "throwing": null, "rematch": null}');
INSERT INTO "tables" VALUES('6d03605528250f1d82fe67949008eaa3','dbb5604797a19a588b539026e8709f86488e55a84f9a94384fc442d13134ece7','hazard 1
rules english
set main called
set mains 5 6 7 8 9
set missed_main rethrow
set nicks all
set stakes cover
set split even
set odds fair
set bank_cut 0
set outs_to_pass 3
set crabs_count true
set box_fee 5
set dice_calls 0
set max_stake 0
set money sterling

@dice shaken
@purse 2000
@table 6d03605528250f1d82fe67949008eaa3
','{"seq": 12, "barrier": 11, "turn_timer": 0, "flow": {"quiet_until": 1700000004.1461434, "asked_at": 1700000002.1265566, "turn_began": 1700000004.1261435, "answered": ["Bob"], "inside": [], "lands_at": 1700000606.7751963, "manner": "coaxed", "caster_absent": false, "shake": {"secret": "c941f55f8912e46fec9b464d5f8aec8e0dba94e2844eafafdbd4fe7ee989e956", "pinned": {"0": "a81623fcf01a3666542acd1eec89198c7c4cb661fdb7b815762d607745b277d1", "255": "abf4e4993db9380b6e2e60c92885f1e5f9ddc0bcb949d7456bfd9e4d9ab51d23"}, "sealed": true, "caller": null, "lost": 1, "missed": {"Ann": 1}, "benched": []}}, "throwing": "09fe217094646dde903a0d6b18ae4237056312834fc1cf05436997c1c82c2943", "rematch": null}');
INSERT INTO "tables" VALUES('bbe80f40a2e7a618db97f5be06b9a39e','b918d993019beaa82b3175bf2d83ced002b0bb0421ecd2c06c885d02abe239e4','hazard 1
rules english
set main called
set mains 5 6 7 8 9
set missed_main rethrow
set nicks all
set stakes cover
set split even
set odds fair
set bank_cut 0
set outs_to_pass 3
set crabs_count true
set box_fee 2
set dice_calls 1
set max_stake 0
set money sterling

@purse 1000
','{"seq": 14, "barrier": 13, "turn_timer": 90, "flow": {"quiet_until": 1700000004.701638, "asked_at": 1700000004.7098958, "turn_began": 1700000004.7098958, "answered": ["Bob", "Cat", "Prudence"], "inside": [], "lands_at": null, "manner": null, "caster_absent": false, "shake": null}, "throwing": null, "rematch": null}');
INSERT INTO "tables" VALUES('0449ce3793b9ae2d760546e670b31d8b','379ba054ec71493441916207aa402c416a6c5464bd6b393368650c184bcff896','hazard 1
rules english
set main called
set mains 5 6 7 8 9
set missed_main rethrow
set nicks all
set stakes cover
set split even
set odds fair
set bank_cut 0
set outs_to_pass 3
set crabs_count true
set box_fee 5
set dice_calls 1
set max_stake 0
set money sterling

@dice shaken
@purse 2000
@table 0449ce3793b9ae2d760546e670b31d8b
','{"seq": 7, "barrier": 0, "turn_timer": 0, "flow": {"quiet_until": 1700000006.727801, "asked_at": 1700000006.709552, "turn_began": 1700000006.727801, "answered": ["Bob"], "inside": [], "lands_at": 1700000606.878933, "manner": "coaxed", "caster_absent": false, "shake": {"secret": "bacd2690597b5515e83efd61ce6b0ef291745ea258e0cc66afb72904e7a91c2f", "pinned": {"0": "fb9c0f24521682d3526b43da9c9e51af19e9f6363d75685b9d10db0e69f13eb4", "255": "056350c72a54dc04f3055b7557554875e956dbfffee8b3bf3f5b1ed35691fb01"}, "sealed": true, "caller": "Bob", "lost": 0, "missed": {}, "benched": []}}, "throwing": "d5ce91312fcbf94302192a7b824ccde615b6bc7307874c4797f5f4eb49325d51", "rematch": null}');
INSERT INTO "tables" VALUES('17ed386bd6e1dbe5a1117ce13e541c4e','118f5e8220930e82d801be864556c47ed436781344f68f43418bf7dafadb7cf3','hazard 1
rules tavern
set main thrown
set mains 5 6 7 8 9
set missed_main rethrow
set nicks all
set stakes pot
set split even
set odds none
set bank_cut 0
set outs_to_pass 1
set crabs_count true
set box_fee 0
set dice_calls 0
set max_stake 0
set money chips

@dice real
@purse 1000
@turns 3
','{"seq": 18, "barrier": 13, "turn_timer": 45, "flow": {"quiet_until": 1700000007.1362865, "asked_at": 1700000007.1362865, "turn_began": 1700000007.1362865, "answered": ["Cat", "Ann"], "inside": ["Cat"], "lands_at": null, "manner": null, "caster_absent": false, "shake": null}, "throwing": null, "rematch": null}');
COMMIT;
