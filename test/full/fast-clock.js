/* A test loads this into a command, whose clock then runs five times as fast from the first SIGUSR2 on. */

const now = performance.now.bind(performance);
process.once('SIGUSR2', () => {
  const since = now();
  performance.now = () => since + 5 * (now() - since);
});
