export async function milliseconds(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function median(values) {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}

/** The median of each measurement. They take turns, so that a noisy moment hurts them alike. */
export async function medians(rounds, measurements) {
  const entries = Object.entries(measurements);
  const samples = entries.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [i, [, measure]] of entries.entries()) samples[i].push(await measure());
  }
  return Object.fromEntries(entries.map(([name], i) => [name, median(samples[i])]));
}

export function ratio(value, reference) {
  return reference === undefined ? undefined : (value / reference).toFixed(2);
}

/** Prints a Markdown table. What was not measured is a dash. */
export function table(header, rows) {
  const digits = (value) => ({ maximumFractionDigits: value < 10 ? 2 : 0 });
  const cell = (value) => (typeof value === 'number' ? value.toLocaleString('en', digits(value)) : (value ?? '–'));
  console.log();
  for (const row of [header, header.map(() => '---'), ...rows]) console.log(`| ${row.map(cell).join(' | ')} |`);
}
