/** The processor's microseconds, which karst-bench counts too. They take in the garbage collector's threads. */
export function clock() {
  const { user, system } = process.cpuUsage();
  return user + system;
}
