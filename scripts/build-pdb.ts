/* `tilepath build`, for a checkout. Options pass through: npm run build:pdb -- --partition 7-8 */

process.argv.splice(2, 0, 'build');
await import('../src/cli/main.js');

export {};
