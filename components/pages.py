"""The pages, in the order of the top bar. To add one, list it here."""

from components.cost.page import PAGE as COST
from components.data.page import PAGE as DATA
from components.descent.page import PAGE as DESCENT
from components.features.page import PAGE as FEATURES
from components.overfitting.page import PAGE as OVERFITTING
from components.validation.page import PAGE as VALIDATION

PAGES = {page.path: page for page in (DESCENT, OVERFITTING, VALIDATION, FEATURES, COST, DATA)}
