PRAGMA user_version = 1
CREATE TABLE jobs (cluster TEXT, number INTEGER, submit_time INTEGER, ended INTEGER, job TEXT, PRIMARY KEY (cluster, number, submit_time))
CREATE TABLE submissions (cluster TEXT, token TEXT PRIMARY KEY, folder TEXT, file_name TEXT, script TEXT, state INTEGER, number INTEGER, submit_time INTEGER, sha256 TEXT, arguments TEXT)
INSERT INTO jobs VALUES ('me@login.invalid-e3b0c442', 41, 1000, 1, '{"number":41,"parent":41,"id":"41","name":"fit","state":"FAILED","nodeList":"n1","gpus":2,"submitTime":1000,"elapsedSeconds":75,"limitMinutes":5,"exitCode":3,"workDir":"/w","outputPattern":"%x-%j.out"}')
INSERT INTO submissions VALUES ('me@login.invalid-e3b0c442', 'a', '/w', 'fit.sh', 'the first', 1, 41, 999, '', '["a b"]')
INSERT INTO submissions VALUES ('me@login.invalid-e3b0c442', 'b', '/w', 'fit.sh', 'a later job of the same number', 1, 41, 90000, '', '[]')
