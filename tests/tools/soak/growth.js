/** @typedef {{memory: number, descriptors: number}} Sample Memory is in MB. */

/** What noise explains: the allocator's steps, and the connections that happen to be open. */
const tolerated = { memory: 1.5, descriptors: 6 };

/** @param {number[]} values */
const median = (values) => [...values].sort((a, b) => a - b)[Math.floor(values.length / 2)];

/**
 * The first third of the samples is warm-up. The first quarter of the rest is set against its last.
 * @param {Sample[]} samples
 */
export function judgeGrowth(samples) {
  const warm = samples.slice(Math.floor(samples.length / 3));
  const quarter = Math.ceil(warm.length / 4);
  return /** @type {const} */ (["memory", "descriptors"]).map((figure) => {
    const values = warm.map((sample) => sample[figure]);
    const [early, late] = [median(values.slice(0, quarter)), median(values.slice(-quarter))];
    return { figure, early, late, flat: late - early <= tolerated[figure] };
  });
}
