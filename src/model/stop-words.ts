/** Stop words by language. Only the site's language applies: "die" is a stop word in German, but not in English. */
const STOP_WORDS: Record<string, string> = {
  en: "a an and are as at be but by can do does for from how i if in into is it its my of on or that the their there these they this to was we what when where which who why will with you your",
  de: "aber als am an auch auf aus bei das dass dem den der des die ein eine einem einen einer es für ich im in ist man mit oder sich sie sind und von was wie wir wo zu zum zur",
  fr: "à au aux avec ce ces comment dans de des du elle en est et il je la le les ou par pour que qui se sont sur un une",
  es: "a al como cómo con de del el en es la las lo los o para por que qué se son su un una y",
  it: "a al che come con da del della di e è gli i il in la le lo o per si su un una",
  pt: "a as com como da das de do dos e é em na no o os ou para por que se um uma",
  nl: "aan als bij dat de die een en het hoe ik in is met of op te van voor wat zijn",
  ja: "の に は を た が で て と し も な へ や から まで です ます する とは",
  zh: "的 了 和 是 在 与 或 吗 呢",
};

export const stopWordsOf = (language: string): string[] => {
  const base = language.toLowerCase().split(/[-_]/, 1)[0] || "en";
  return Object.hasOwn(STOP_WORDS, base) ? STOP_WORDS[base]!.split(" ") : [];
};
