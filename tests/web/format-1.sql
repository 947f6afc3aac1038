-- Format 1, as first released: a real-dice table in mid-round, and one with dice in the air.
PRAGMA application_id = 1213878852;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE changes (       -- only ever appended to
    table_id TEXT NOT NULL,
    seq INTEGER NOT NULL,
    undone INTEGER NOT NULL, -- how many moves it takes back
    entries TEXT NOT NULL,   -- the lines that it adds to the record
    PRIMARY KEY (table_id, seq)
) WITHOUT ROWID;
INSERT INTO "changes" VALUES('11111111111111111111111111111111',1,0,'Ann: sit 1000
');
INSERT INTO "changes" VALUES('11111111111111111111111111111111',2,0,'Bob: sit 1000
');
INSERT INTO "changes" VALUES('11111111111111111111111111111111',3,0,'Cat: sit 1000
');
INSERT INTO "changes" VALUES('11111111111111111111111111111111',4,0,'Cat: leave
');
INSERT INTO "changes" VALUES('11111111111111111111111111111111',5,0,'Ann: stake 10
');
INSERT INTO "changes" VALUES('11111111111111111111111111111111',6,0,'Bob: cover 10
');
INSERT INTO "changes" VALUES('11111111111111111111111111111111',7,0,'Ann: main 7
');
INSERT INTO "changes" VALUES('11111111111111111111111111111111',8,0,'Ann: throw 3 4
');
INSERT INTO "changes" VALUES('11111111111111111111111111111111',9,0,'Ann: stake 10
');
INSERT INTO "changes" VALUES('11111111111111111111111111111111',10,0,'Bob: cover 10
');
INSERT INTO "changes" VALUES('11111111111111111111111111111111',11,0,'Ann: main 7
');
INSERT INTO "changes" VALUES('11111111111111111111111111111111',12,0,'Ann: throw 1 1
');
INSERT INTO "changes" VALUES('11111111111111111111111111111111',13,1,'');
INSERT INTO "changes" VALUES('11111111111111111111111111111111',14,0,'Ann: throw 1 4
');
INSERT INTO "changes" VALUES('11111111111111111111111111111111',15,0,'Bob: offer 3 to 3 on lose
');
INSERT INTO "changes" VALUES('22222222222222222222222222222222',1,0,'Ann: sit 1000
');
INSERT INTO "changes" VALUES('22222222222222222222222222222222',2,0,'Bob: sit 1000
');
INSERT INTO "changes" VALUES('22222222222222222222222222222222',3,0,'Ann: stake 10
');
INSERT INTO "changes" VALUES('22222222222222222222222222222222',4,0,'Bob: cover 10
');
INSERT INTO "changes" VALUES('22222222222222222222222222222222',5,0,'Ann: main 7
');
INSERT INTO "changes" VALUES('22222222222222222222222222222222',6,0,'@bot cautious Prudence
Prudence: sit 2000
');
CREATE TABLE replies (
    table_id TEXT NOT NULL,
    receipt TEXT NOT NULL,   -- a hash of the token and the move's id
    status INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (table_id, receipt)
) WITHOUT ROWID;
INSERT INTO "replies" VALUES('11111111111111111111111111111111','1a4e5dcc989b8a6b50a77457f470acfb0d7fec9b1b7b5feb21ca432efdac3cbf',200,'{"seq":14,"moves":["Ann: throw 1 4"]}');
INSERT INTO "replies" VALUES('11111111111111111111111111111111','1cf0819cf650dcb974b95494a6e88892b69ddd24998d385f9613d41d6df6ae8c',200,'{"seq":5,"moves":["Ann: stake 10"]}');
INSERT INTO "replies" VALUES('11111111111111111111111111111111','20100d8dfd73d2abd94360acd84ec5ad04abcec488f40547d64bf7a67dcb036e',200,'{"seq":4,"moves":["Cat: leave"]}');
INSERT INTO "replies" VALUES('11111111111111111111111111111111','23ea9eea20dd31b9bab1a3735bd3ee0dd215d542c3d48fc01fb562adf7391bde',200,'{"seq":6,"moves":["Bob: cover 10"]}');
INSERT INTO "replies" VALUES('11111111111111111111111111111111','2fb5942b0b83731739a90a86647b84811ed89146a7794a3f140c7d1462b399ff',200,'{"seq":13,"moves":[]}');
INSERT INTO "replies" VALUES('11111111111111111111111111111111','99e0f93163c68c70edf0a9323265655727cfb3de86a5c8158bbf744021b966a2',200,'{"seq":7,"moves":["Ann: main 7"]}');
INSERT INTO "replies" VALUES('11111111111111111111111111111111','aff51d685b805648bc2af4b86540a05d26f467bdde79fc514316933a91f78630',409,'{"code":"not-caster","message":"Ann has the box, so Bob cannot throw"}');
INSERT INTO "replies" VALUES('11111111111111111111111111111111','b543bdb4aa02449b61204a4f79122be4fb3ac69878562f564c4be17189d56387',200,'{"seq":9,"moves":["Ann: stake 10"]}');
INSERT INTO "replies" VALUES('11111111111111111111111111111111','c849044fb3f5e13c4eeff0bf06ce32c5a472d9bc40ac0a36e0fea147c27adebd',200,'{"seq":11,"moves":["Ann: main 7"]}');
INSERT INTO "replies" VALUES('11111111111111111111111111111111','cf91e41c2ecd0a96cf3040d36b51d197ed732dc095973b94aca63a1f95257f75',200,'{"seq":10,"moves":["Bob: cover 10"]}');
INSERT INTO "replies" VALUES('11111111111111111111111111111111','dda170195816373a9c9a19a0a55a6ce6368de7c630ea54d6f9c8dcf4d05ea50f',200,'{"seq":15,"moves":["Bob: offer 3 to 3 on lose"]}');
INSERT INTO "replies" VALUES('11111111111111111111111111111111','ef1f7c73b5ff1303ed7da71dfd15a9b972a54a44844618877738cfd5df1a61fa',200,'{"seq":12,"moves":["Ann: throw 1 1"]}');
INSERT INTO "replies" VALUES('11111111111111111111111111111111','ffaf660dd8b4bd12817d9d46db9481440eb9c48f7fd032dbbac0abe6c52547ef',200,'{"seq":8,"moves":["Ann: throw 3 4"]}');
INSERT INTO "replies" VALUES('22222222222222222222222222222222','5a61343383d32b901acd928390d91f82b2f61c216b639d40bd4d9ecbc0468d36',200,'{"seq":4,"moves":["Bob: cover 10"]}');
INSERT INTO "replies" VALUES('22222222222222222222222222222222','7cf0a1268da77655c64bd88381ac99c6ce861778d0012e5f3211c37dff5ee5ef',200,'{"seq":5,"moves":["Ann: main 7"]}');
INSERT INTO "replies" VALUES('22222222222222222222222222222222','ebcab1db6b866dd6a0dd00318f3472949c93f50a57585c6ddc797286c7f98e94',200,'{"seq":3,"moves":["Ann: stake 10"]}');
CREATE TABLE seats (
    table_id TEXT NOT NULL,
    name TEXT NOT NULL,
    key TEXT NOT NULL,
    PRIMARY KEY (table_id, name)
) WITHOUT ROWID;
INSERT INTO "seats" VALUES('11111111111111111111111111111111','Ann','233d65267b4ce6870fa4b1853d3d7d211c49d3bace69ce71d112d8f1f0bcc630');
INSERT INTO "seats" VALUES('11111111111111111111111111111111','Bob','38e1a1b48adee1774c425f6c157784a8f3868de2d89403d16533da9570fe2d90');
INSERT INTO "seats" VALUES('22222222222222222222222222222222','Ann','233d65267b4ce6870fa4b1853d3d7d211c49d3bace69ce71d112d8f1f0bcc630');
INSERT INTO "seats" VALUES('22222222222222222222222222222222','Bob','38e1a1b48adee1774c425f6c157784a8f3868de2d89403d16533da9570fe2d90');
CREATE TABLE tables (
    id TEXT PRIMARY KEY,
    host_key TEXT NOT NULL,
    header TEXT NOT NULL,    -- the start of the record
    standing TEXT NOT NULL   -- JSON: what live play knows beyond the record
);
INSERT INTO "tables" VALUES('11111111111111111111111111111111','ea5ac2eb186bca34e2e6ba462c609ebc992b23924d693ab43a94508cb977f18f','hazard 1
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
set box_fee 0
set dice_calls 1
set max_stake 0
set money sterling

@dice real
@purse 1000
','{"seq": 15, "barrier": 14, "turn_timer": 60, "flow": {"quiet_until": 1700000000.636, "asked_at": 1700000000.608, "turn_began": 1700000000.616, "answered": [], "inside": [], "lands_at": null, "manner": null, "caster_absent": false}, "throwing": null, "rematch": null}');
INSERT INTO "tables" VALUES('22222222222222222222222222222222','ea5ac2eb186bca34e2e6ba462c609ebc992b23924d693ab43a94508cb977f18f','hazard 1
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

@purse 2000
','{"seq": 7, "barrier": 0, "turn_timer": 0, "flow": {"quiet_until": 1700000000.684, "asked_at": 1700000000.663, "turn_began": 1700000000.676, "answered": ["Bob"], "inside": [], "lands_at": 1700000600.688, "manner": "coaxed", "caster_absent": false}, "throwing": "c7c00927d006d1180c3de81a4e6a9fabf2b94d9a173acda703468c1771716478", "rematch": null}');
COMMIT;
