import type { PolicyTemplate } from './template.ts';

export const devices: PolicyTemplate = {
  key: 'devices-and-remote-work',
  title: 'Device and Remote Work Policy',
  summary: 'Keeping laptops and phones safe in the office, at home and on the road.',
  body: `## Purpose

This policy applies to every computer, phone and tablet that is used for work at {company}, whoever owns it and wherever it is.

## Every device

- Runs an operating system that still gets security updates, and installs them automatically.
- Has its storage encrypted.
- Locks itself after at most 10 minutes, and needs a password, a PIN of six or more digits, or biometrics.
- Has not been jailbroken or rooted.
- If it is a computer, runs a firewall and the approved protection against malware.

Restart within three days when an update asks for it. Install software and browser extensions only from approved sources, and never plug in a drive that you do not know.

## Company devices

Each device is listed with its user, and is managed so that it can be locked or wiped. Do not remove that management, and do not lend the device to anyone, family included. Daily work is done without admin rights where that is practical. Repairs go through {company}.

## Your own devices

You may use your own phone for mail, chat and MFA if it meets the rules above. Using your own computer needs the security lead's approval.

1. Keep company data inside the approved apps.
2. Do not save Confidential data to the device or to your personal backups.
3. Remove company accounts before you sell the device, and when you leave.

{company} may remove its own accounts and data from your device. It does not look at your personal content.

## Working at home

- Protect your Wi-Fi with WPA2 or WPA3, change the router's default password, and keep it updated.
- Keep screens, calls and papers private from others in the home.
- Shred confidential papers, or bring them in.

## Travelling

- Keep devices with you. Never leave them in a car or in checked luggage.
- Prefer your phone's hotspot to public Wi-Fi, and never click past a certificate warning.
- Never sign in to work from a public or borrowed computer.
- Ask your manager before you work from another country.
- Tell the security lead if anyone takes your device out of your sight, at a border or elsewhere.

## Loss or theft

Tell the security lead at once, at any hour, even if the device may turn up. We will end its sessions and lock or wipe it. Report a theft to the police as well.

## Exceptions

The security lead may approve an exception in writing. A device that does not meet these rules may be blocked until it does.`,
};
