/** Groups items, ending a batch when it has `count` of them or their sizes add up to `size`. */
export async function* inBatches<Item>(
  items: Iterable<Item> | AsyncIterable<Item>,
  limit: { count: number; size: number },
  sizeOf: (item: Item) => number,
): AsyncGenerator<Item[]> {
  let [batch, size]: [Item[], number] = [[], 0];
  for await (const item of items) {
    size += sizeOf(item);
    if (batch.push(item) < limit.count && size < limit.size) continue;
    yield batch;
    [batch, size] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}
