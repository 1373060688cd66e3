/** Calls `ask` every 50 ms, whether or not the last call has come back, until `stop`. */
export function startProbe(ask) {
  const calls = [];
  const call = () => {
    const at = new Date().toISOString();
    calls.push(
      ask().then(
        (version) => ({ version }),
        (error) => ({ failure: `${at} ${error.message}` }),
      ),
    );
  };
  const timer = setInterval(call, 50);
  call();

  return {
    async stop() {
      clearInterval(timer);
      call();
      const results = await Promise.all(calls);
      return {
        count: results.length,
        failures: results.flatMap(({ failure }) => failure ?? []),
        /** In the order first seen. */
        versions: [...new Set(results.flatMap(({ version }) => version ?? []))],
        last: results.at(-1).version,
      };
    },
  };
}
