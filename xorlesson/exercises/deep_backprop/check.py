from dataclasses import replace

from xorlesson.checking import Report, check_deep_backprop
from xorlesson.checking.backprop.cases import ANY_DEPTH, SOFTMAX
from xorlesson.exercises.answers import answering, judge_backprop

_PRAISE = "Your slopes match the measured ones, at every depth and with every activation tried."


def check(deep_backprop: object) -> Report:
    """Softmax is taught later, so a fault there is told but does not count."""
    function = answering("deep_backprop", deep_backprop)
    report = judge_backprop(function, ANY_DEPTH, _PRAISE)
    if not report:
        return report
    with_softmax = check_deep_backprop(function)
    if with_softmax:
        remarks = ["It is right with a softmax last, too."]
    else:
        causes = [text for text in with_softmax.paragraphs if text.startswith("Cause")]
        remarks = ["It is not yet right with a softmax last, which the next lesson adds.", *causes]
    return replace(report, paragraphs=(*report.paragraphs, *remarks))


def check_with_softmax(deep_backprop: object) -> Report:
    return judge_backprop(answering("deep_backprop", deep_backprop), [*ANY_DEPTH, SOFTMAX], _PRAISE)
