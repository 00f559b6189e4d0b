"""What the name of a column hints at. Each pattern is for the name as lower-case words."""

import re

ID_NAME = re.compile(
    r"(.* )?((customer|user|patient|passenger|row|uu|gu)?id|(zip|post|postal) ?code|zip|phone|编号|序号)"
    r"|id .*|unnamed \d+"
)
SERIAL_NAME = re.compile(r"(.* )?(no|nr|num|number|code|key)|index|idx|row|rownames|obs|sample|.*号|")
DATE_NAME = re.compile(r"(.* )?(date|day|datum|fecha|日期)( .*)?")
TRAIT_NAME = re.compile(r"sex|gender|genre|race|region|country|state|city|geschlecht|sexe|sexo|性别")
# What the column of names or classes is called in a header that is otherwise numbers.
HEADING = re.compile(r"(.*[ _])?(id|name|sample|subject|country|product|item|class|label|target|group|type)")

# Names of a label, from the surest to the least sure.
LABEL_NAME = re.compile(
    r"(.* )?(label|class|target|species|diagnosis|outcome|variety|cultivar|类别|标签)( name)?|labels|classes"
)
OUTCOME_NAME = re.compile(
    r"(.* )?(label|target|outcome|diagnosis|标签)|((is|has) )?(survived|churn(ed)?|attrition|exited"
    r"|fraud|spam|purchased|approved|admitted|converted|defaulted)"
)
KIND_NAME = re.compile(r"(class|kind|species|variety|cultivar|类别)( name)?|labels|classes")
GROUP_NAME = re.compile(r"(.* )?(class|quality|category|type|kind|group|cluster|segment|result|status)")

# Quantities that people set out to predict, and others that are long numbers without being identifiers.
_PREDICTED = (
    r"prices?|costs?|charges|fare|rent|salary|wages?|sales|profit|house value|medv|yield|strength|demand"
    r"|consumption|mpg|emissions?|pm ?(2 5|10)|grade|(exam|final) score|preis|prix|precio|prezzo|价格|房价"
)
PREDICTED_NAME = re.compile(rf"\b({_PREDICTED})\b(?! (per|id|date))")
AMOUNT_NAME = re.compile(
    rf"\b({_PREDICTED}|amount|income|revenue|budget|value|total|balance|population|pop|gdp|area|volume|count"
    r"|views|size|bytes|miles|mileage|time|timestamp)\b"
)
