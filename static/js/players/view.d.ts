// Generated from players/models.py by `python -m tools.view_types`. Do not edit.

/**
 * All that a seat's phone is sent.
 */
export interface SeatView {
  view: View | null;
  whispers: WhisperView[];
  own?: OwnView;
}
/**
 * All that one player may know, or with no `you`, the whole table.
 */
export interface View {
  campaign: string;
  session: number;
  time: string;
  round: number;
  numbers: boolean;
  paused: boolean;
  you: CharacterView | null;
  party: CharacterView[];
  check: CheckView | null;
  questions: QuestionView[];
  thrown: ThrownView[];
  changeable: QuestionView[];
  latest: EventView | null;
  past: EventView[];
}
/**
 * A character's sheet. With the numbers hidden it has no meters and no facts.
 */
export interface CharacterView {
  id: string;
  name: string;
  player: string;
  game: string;
  npc: boolean;
  away: boolean;
  mood: string;
  mood_step: number;
  meters: MeterView[];
  facts: Fact[];
  conditions: ConditionView[];
  offers: OfferView[];
  scars: ScarView[];
}
/**
 * A score, laid out as a bar.
 */
export interface MeterView {
  label: string;
  value: number;
  of: number;
  rising: boolean;
  dire: boolean;
  share: number;
  start: number;
  fill: number;
  marks: MeterMark[];
  parts: MeterPart[];
  cuts: number[];
}
/**
 * A threshold on a meter.
 */
export interface MeterMark {
  name: string;
  value: number;
  at: number;
  anchor: string;
  line: number;
}
/**
 * A named stretch of the harm taken.
 */
export interface MeterPart {
  name: string;
  amount: number;
  at: number;
  width: number;
}
/**
 * One figure of a sheet.
 */
export interface Fact {
  label: string;
  value: string;
}
/**
 * A condition on a sheet.
 */
export interface ConditionView {
  name: string;
  kind: string;
  effect: string;
  status: string;
  time_left: string;
  stops_acting: boolean;
  cause: string;
  detail: DetailView | null;
  offers: OfferView[];
}
/**
 * What a madness is, and how to play it.
 */
export interface DetailView {
  name: string;
  trigger: string;
  cue: string;
}
/**
 * An action that the player may tap. The key works once, and only while the offer stands.
 */
export interface OfferView {
  key: string;
  label: string;
  due: boolean;
}
/**
 * A lasting condition that has ended.
 */
export interface ScarView {
  name: string;
  cause: string;
  began: string;
  ended: string;
  dates: string;
}
/**
 * An open event that is half done.
 */
export interface CheckView {
  title: string;
  line: string;
  waiting_for: string[];
  untold: boolean;
  outcomes: Outcome[];
}
/**
 * What one event did to one character.
 */
export interface Outcome {
  who: string;
  name: string;
  headline: string;
  held: boolean | null;
  worst: string;
  summary: string;
  moves: Move[];
  gained: string[];
  ended: string[];
  steps: StepView[];
}
/**
 * A meter that moved.
 */
export interface Move {
  meter: string;
  before: number;
  after: number;
}
/**
 * One line of a story. Where its words are held back, it has only its dice.
 */
export interface StepView {
  text: string;
  tone: string;
  rolls: RollView[];
}
/**
 * Dice that were thrown.
 */
export interface RollView {
  dice: string;
  total: number;
  faces: number[];
  label: string;
  needs: string;
  passed: boolean | null;
}
/**
 * Something that this player is asked. `Campaign.answer` takes its id.
 */
export interface QuestionView {
  id: string;
  kind: "roll" | "decision";
  label: string;
  dice: DiceView | null;
  needs: string;
  adds: number;
  so_far: string;
  again: boolean;
  choices: Choice[];
  default: string;
}
/**
 * What to throw.
 */
export interface DiceView {
  text: string;
  sides: number[];
  acing: boolean;
  least: number;
  most: number;
  faces: number[];
}
/**
 * One answer to a decision.
 */
export interface Choice {
  value: string;
  label: string;
}
/**
 * A die that is answered, while another that is thrown together with it is still asked.
 */
export interface ThrownView {
  label: string;
  dice: DiceView;
  shows: string;
  place: number;
}
/**
 * Something that happened.
 */
export interface EventView {
  kind: string;
  what: string;
  title: string;
  session: number;
  time: string;
  text: string;
  line: string;
  outcomes: Outcome[];
  secret?: boolean;
}
/**
 * A line from the GM, which the player may answer once.
 */
export interface WhisperView {
  id: string;
  text: string;
  key: string;
  answer: string;
  longest: number;
}
/**
 * What a player may do besides roll. Each message is sent under its key.
 */
export interface OwnView {
  pause: string;
  themes: ThemeView[];
  madnesses: MadnessChoice[];
  rules: RulesView;
}
/**
 * A theme that any player may switch off for the table.
 */
export interface ThemeView {
  key: string;
  label: string;
  off: boolean;
}
/**
 * A madness whose form the player may pick or write.
 */
export interface MadnessChoice {
  key: string;
  place: number;
  suggestions: DetailView[];
  longest: number;
}
/**
 * How a character's game plays.
 */
export interface RulesView {
  title: string;
  summary: string;
  topics: TopicView[];
}
/**
 * A heading and its paragraph.
 */
export interface TopicView {
  title: string;
  text: string;
}
