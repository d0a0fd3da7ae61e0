// Loaded with `--import`, it puts a server and its job thread this many days ahead.
const skipped = Number(process.env.TEST_DAYS_LATER) * 86_400_000;
const realNow = Date.now.bind(Date);

Date.now = () => realNow() + skipped;
