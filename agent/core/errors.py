"""The failures that a person, or the model, can do something about."""


class InputRefused(Exception):
    """The input cannot be used and nothing was changed. The message gives the cause and the next step."""


class QueryRefused(InputRefused):
    """The SQL is not allowed, is wrong, or ran too long."""


class CrmUnavailable(Exception):
    """The CRM could not be reached, which says nothing about what it holds."""


class ModelFailed(Exception):
    """The model is down, or gave nothing usable, after every retry."""


class OverBudget(ModelFailed):
    """The model used up a question's steps or tokens without answering."""


class TooLong(ModelFailed):
    """Even one question and its results do not fit the model's context."""


class Stopped(Exception):
    """The person asked to stop."""
