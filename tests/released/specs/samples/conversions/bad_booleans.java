boolean ok = true;
int i = ok;
i = (int) ok;
i = 2 * (ok + 1);           // one error, not three
ok = missing;
