import { expect, test } from 'vitest';
import { toServer } from '../../src/hosts/queue/url.js';

test('a URL is read in any letter case, and a fault in it is named without repeating it', () => {
  expect(toServer('REDISS://:pw@Cache.example:6380?db=3')).toMatchObject({
    url: expect.stringMatching(/^rediss:/),
    servername: 'Cache.example',
    database: 3,
  });
  for (const url of ['rediss://10.0.0.1', 'rediss://[::1]:1', 'redis://host'])
    expect(toServer(url).servername).toBeUndefined();
  expect(() => toServer('redis://:100%sure@host')).toThrow(/^[^0]*bare %: write it as %25$/);
  expect(() => toServer('redis://host?db=three')).toThrow(/database must be a number/);
});
