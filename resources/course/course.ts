import { dataHandling } from './data-handling.ts';
import { devices } from './devices.ts';
import type { Lesson } from './lesson.ts';
import { mfa } from './mfa.ts';
import { passwords } from './passwords.ts';
import { paymentFraud } from './payment-fraud.ts';
import { phishing } from './phishing.ts';
import { ransomware } from './ransomware.ts';
import { reporting } from './reporting.ts';

export const COURSE = {
  id: 'security-awareness',
  title: 'Security Awareness',
  summary: 'Eight short lessons on the attacks that reach everyone, and what to do about each.',
};

export const LESSONS: readonly Lesson[] = [
  phishing,
  passwords,
  mfa,
  ransomware,
  devices,
  dataHandling,
  paymentFraud,
  reporting,
];
