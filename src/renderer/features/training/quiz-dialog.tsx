import { Field, ProgressBar, Radio, RadioGroup } from '@fluentui/react-components';
import { ArrowRepeatAllRegular, TrophyRegular } from '@fluentui/react-icons';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import { answerQuestion, getQuiz, saveProgress } from '../../../shared/contract/quiz.ts';
import type { RouteOutput } from '../../../shared/contract/route.ts';
import { type Progress, type Video } from '../../../shared/contract/training.ts';
import { PASS_PERCENT } from '../../../shared/domain/training.ts';
import { useCompanyMutation, useCompanyQuery } from '../../api/company-data.ts';
import { BusyButton } from '../../components/buttons.tsx';
import { Muted, Stack } from '../../components/layout.tsx';
import { FormDialog, Modal } from '../../components/overlays.tsx';
import { EmptyState, Notice, Pending } from '../../components/states.tsx';
import { TRAINING_READS } from './reads.ts';

const WIDTH = 600;

export function QuizDialog({
  video: { videoId, title: lesson },
  onClose,
}: {
  video: Video;
  onClose: () => void;
}): ReactElement {
  const [result, setResult] = useState<Progress>();
  const query = useCompanyQuery(getQuiz, { videoId }, { gcTime: 0, staleTime: Infinity });
  const frame = { title: `Quiz: ${lesson}`, width: WIDTH, onClose };
  if (result) {
    const isPassed = result.passedAt !== null;
    return (
      <Modal {...frame}>
        <EmptyState
          icon={isPassed ? TrophyRegular : ArrowRepeatAllRegular}
          title={isPassed ? `You passed with ${result.score}%` : `You scored ${result.score}%`}
          detail={
            isPassed
              ? 'This lesson is done.'
              : `You need ${PASS_PERCENT}% to pass. Look at the lesson again, and try as often as you like.`
          }
        >
          <BusyButton
            appearance="primary"
            busy={query.isFetching}
            onClick={
              isPassed ? onClose : () => void query.refetch().then(() => setResult(undefined))
            }
          >
            {isPassed ? 'Done' : 'Try again'}
          </BusyButton>
        </EmptyState>
      </Modal>
    );
  }
  if (!query.data)
    return (
      <Modal {...frame}>
        <Pending label="Loading the quiz" queries={[query]} />
      </Modal>
    );
  return <Attempt frame={frame} videoId={videoId} quiz={query.data} onMarked={setResult} />;
}

function Attempt({
  frame,
  videoId,
  quiz: { userQuizId, questions },
  onMarked,
}: {
  frame: { title: string; width: number; onClose: () => void };
  videoId: string;
  quiz: RouteOutput<typeof getQuiz>;
  onMarked: (result: Progress) => void;
}): ReactElement | null {
  const last = questions.length - 1;
  const [index, setIndex] = useState(() =>
    Math.min(last, questions.filter(({ marking }) => marking).length),
  );
  const [choice, setChoice] = useState('');
  const [isMissing, setMissing] = useState(false);
  const group = useRef<HTMLDivElement>(null);
  useEffect(() => group.current?.querySelectorAll('input')[0]?.focus(), [index]);
  const answer = useCompanyMutation(answerQuestion, { refreshes: [getQuiz] });
  const handIn = useCompanyMutation(saveProgress, {
    refreshes: TRAINING_READS,
    onSuccess: onMarked,
  });
  const current = questions[index];
  if (!current) return null;
  const { questionId, question, options, marking } = current;

  function proceed(): void {
    setMissing(!marking && choice === '');
    if (!marking) {
      if (choice !== '') answer.mutate({ userQuizId, questionId, selectedOptionId: choice });
    } else if (index === last) {
      handIn.mutate({ videoId, status: 'COMPLETED', userQuizId });
    } else {
      setChoice('');
      setIndex(index + 1);
    }
  }

  const isRight = marking?.selectedOptionId === marking?.correctOptionId;
  const right = options.find(({ optionId }) => optionId === marking?.correctOptionId);
  return (
    <FormDialog
      {...frame}
      submitLabel={marking ? (index === last ? 'See my result' : 'Next question') : 'Check answer'}
      busy={answer.isPending || handIn.isPending}
      error={answer.error ?? handIn.error}
      onSubmit={proceed}
    >
      <Stack gap="xs">
        <Muted>
          Question {index + 1} of {questions.length}
        </Muted>
        <ProgressBar
          aria-label="Questions answered"
          value={index + Number(marking !== null)}
          max={questions.length}
        />
      </Stack>
      <Field
        label={{ children: question, weight: 'semibold' }}
        validationMessage={isMissing && choice === '' ? 'Choose an answer.' : undefined}
      >
        <RadioGroup
          ref={group}
          value={marking?.selectedOptionId ?? choice}
          onChange={(_, { value }) => setChoice(value)}
        >
          {options.map(({ optionId, text }) => (
            <Radio
              key={optionId}
              value={optionId}
              label={text}
              disabled={marking !== null && optionId !== marking.selectedOptionId}
            />
          ))}
        </RadioGroup>
      </Field>
      {marking && (
        <Notice
          intent={isRight ? 'success' : 'warning'}
          title={isRight ? 'Right.' : `Not quite. The answer is “${right?.text}”.`}
        >
          {marking.explanation}
        </Notice>
      )}
    </FormDialog>
  );
}
