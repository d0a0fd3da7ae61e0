import type { Lesson } from './lesson.ts';

export const paymentFraud: Lesson = {
  id: 'payment-fraud',
  title: 'Payment fraud',
  summary: 'Recognise fake invoices and urgent requests before money moves.',
  icon: 'Money',
  opening:
    'The costliest scams need no malware. Someone asks for a payment, convincingly, and is paid.',
  scenes: [
    {
      kind: 'example',
      heading: '“Our bank details have changed”',
      window: 'Inbox',
      say: 'This comes from a supplier’s real address, in a real thread. Their mailbox was broken into.',
      lines: [
        { text: 'Re: Invoice 4471', look: 'header' },
        {
          text: 'Please use our new bank account from today.',
          look: 'strong',
          flag: {
            note: 'New bank details',
            say: 'Any change of bank details is a warning sign, however genuine the message looks.',
          },
        },
        {
          text: 'It must be paid by 3 pm, or we stop deliveries.',
          flag: {
            note: 'Pressure to skip the checks',
            say: 'The deadline is there to make you skip the usual checks. A real supplier can wait for a call.',
          },
        },
        {
          text: 'To confirm, call me on my new mobile.',
          flag: {
            note: 'Their number, not yours',
            say: 'The number in the message reaches the fraudster, who will gladly confirm everything.',
          },
        },
      ],
    },
    {
      kind: 'cards',
      heading: 'The same trick in other clothes',
      points: [
        {
          icon: 'PersonStar',
          title: 'The boss',
          text: '“I need a transfer. Keep it between us.”',
          say: 'A director wants an urgent, secret payment. Voices and even video calls can now be faked.',
        },
        {
          icon: 'Gift',
          title: 'Gift cards',
          text: '“Buy some for a client and send the codes.”',
          say: 'Gift card codes are cash that cannot be traced. No real manager asks for them by message.',
        },
        {
          icon: 'Wallet',
          title: 'Payroll',
          text: '“Please pay my salary to this account.”',
          say: 'A “colleague” asks to have their salary sent elsewhere. Check that just as you would a supplier.',
        },
      ],
    },
    {
      kind: 'steps',
      heading: 'Before money moves',
      points: [
        {
          icon: 'Call',
          title: 'Call back',
          text: 'On a number that you had before.',
          say: 'Call the person on a number from your own records, never one from the message or the invoice.',
        },
        {
          icon: 'People',
          title: 'Get a second approval',
          text: 'For each new payee or changed account.',
          say: 'Have a second person approve it. Nobody is senior enough to skip this step.',
        },
      ],
    },
  ],
  takeaways: [
    'New bank details mean a call back',
    'Urgent and secret means stop',
    'Paid already? Call the bank first',
  ],
  closing:
    'If money has gone, call the bank at once and then report it. In the first hours it can often be stopped.',
  quiz: [
    {
      ask: 'A supplier mails new bank details from their usual address. How do you check?',
      right: 'Call them on the number that we already had on file',
      wrong: [
        'Reply, and ask them to confirm on headed paper',
        'Call the number that is on the new invoice',
      ],
      why: 'Their mailbox may be in a fraudster’s hands, along with everything sent from it.',
    },
    {
      ask: 'The chief executive messages you: pay this today and tell nobody. What do you do?',
      right: 'Call them back, and get the usual approval',
      wrong: [
        'Pay it, since they have the authority to decide',
        'Pay a part now and the rest once I have checked',
      ],
      why: 'Urgency with secrecy is the mark of this fraud. The checks apply to everyone.',
    },
    {
      ask: 'A caller who sounds just like your director asks for a transfer. What does the voice prove?',
      right: 'Nothing, since voices can be faked',
      wrong: [
        'That it is them, if the number shown is theirs too',
        'That it is them, if they know about our projects',
      ],
      why: 'Voices and caller numbers can be faked, and details can come from a stolen mailbox. Hang up and call back.',
    },
    {
      ask: 'Your manager texts from a new number, asking you to buy gift cards. What is it most likely to be?',
      right: 'A scam, which I should report without replying',
      wrong: ['A normal request, if the amount is small', 'Safe, as long as I keep the receipts'],
      why: 'Gift card codes are as good as cash, and a new number is an easy disguise.',
    },
    {
      ask: 'You realise that this morning’s payment went to a fraudster. What comes first?',
      right: 'Call our own bank, and ask it to stop or recall the payment',
      wrong: [
        'Write to the recipient and demand it back',
        'Gather all the evidence for a full report',
      ],
      why: 'The money is moved on within hours. Call the bank, report it, and keep the messages.',
    },
  ],
};
