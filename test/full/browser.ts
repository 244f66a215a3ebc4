import { chromium } from 'playwright-core';
import { program } from '../helpers.js';

export const CHROMIUM = program('chromium', 'chromium-browser', 'google-chrome');

export function launch(...flags) {
  const args = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'];
  return chromium.launch({ executablePath: CHROMIUM, args: [...args, ...flags] });
}
