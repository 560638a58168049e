target_sources(jobsmith_gui PRIVATE
    Attachments.cpp Attachments.h
    ChoicePopup.cpp ChoicePopup.h
    ConstraintBox.cpp ConstraintBox.h
    ExperimentPanel.cpp ExperimentPanel.h
    FieldBox.cpp FieldBox.h
    FormPanel.cpp FormPanel.h
    Questions.cpp Questions.h
)
