import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  // The server writes its own sub-path into <base>, so one build serves every site.
  base: './',
  // The largest chunk is Recharts, which only pages with charts load.
  build: { chunkSizeWarningLimit: 700 },
  plugins: [react()],
});
