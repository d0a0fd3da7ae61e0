import type { PolicyTemplate } from './template.ts';

export const informationSecurity: PolicyTemplate = {
  key: 'information-security',
  title: 'Information Security Policy',
  summary: 'The top-level policy: what is protected, who is responsible, and how exceptions work.',
  body: `## Purpose

{company} depends on information: its own, and what customers and colleagues trust it with. This policy sets out how we keep that information private, correct and available. Our other security policies give the detail.

## Who it covers

Everyone who works for or with {company}, including contractors, and every system and device that holds its information.

## Who is responsible

| Role | Responsibility |
| --- | --- |
| Management | Approves the policies, names the security lead, provides time and money, and accepts risks |
| Security lead | Keeps the policies current, tracks risks and findings, and leads the response to incidents |
| System owners | Decide who may use their system, and keep it safely set up, updated and backed up |
| Managers | Make sure that their people know the rules, and report joiners, movers and leavers |
| Everyone | Follows the policies, finishes their training, and reports anything suspicious |

Management tells everyone who the security lead and their deputy are, and how to reach them at any hour.

## Our principles

1. **Know what we have.** Systems, devices and suppliers are listed, and each has an owner.
2. **Give the least access needed.** Access is personal, approved and protected by a second factor.
3. **Keep the least data needed.** What we do not hold cannot leak.
4. **Expect things to fail.** We keep backups and logs, and practise recovery.
5. **Check rather than assume.** What has not been checked is not counted as safe.

## Managing risk

- The security lead assesses risks once a year, and before any major change.
- Each risk is recorded with its likelihood, impact, owner and treatment.
- Only management may accept a high risk, in writing and for a limited time.
- Management reviews open risks, incidents and training results every quarter.

## Training

Everyone starts security training within 30 days of joining and repeats it at least once a year. Everyone acknowledges the policies that apply to them, and does so again after each change.

## Exceptions

Ask the security lead before you depart from any policy. An exception is recorded with its reason, the safeguards that replace the rule, and an end date at most a year away.

## Breaches of policy

An honest mistake that is reported promptly will not be punished. Deliberate or repeated breaches may lead to loss of access, disciplinary action or the end of a contract.

## Review

The security lead reviews every policy at least once a year, and after any serious incident.`,
};
