import js from '@eslint/js';
import globals from 'globals';

const MARKUP = ['innerHTML', 'outerHTML', 'insertAdjacentHTML', 'setHTMLUnsafe'];

export default [
  js.configs.recommended,
  {
    rules: {
      'eqeqeq': 'error',
      'no-eval': 'error',
      'no-var': 'error',
      'prefer-const': 'error',
      'no-restricted-properties': ['error', ...MARKUP.map(property => ({property, message: 'Names must stay text.'}))],
    },
  },
  {files: ['src/main/**'], languageOptions: {globals: globals.browser}},
  {files: ['src/test/**'], languageOptions: {globals: globals.node}},
];
