add_library(jobsmith_form STATIC
    Choices.cpp
    ClassChoices.cpp ClassChoices.h
    Field.h
    FieldHelp.cpp FieldHelp.h
    Form.cpp Form.h
    GpuSelection.cpp GpuSelection.h
    Retargeting.cpp Retargeting.h
    Summary.cpp
)
target_link_libraries(jobsmith_form PUBLIC jobsmith_launch)
jobsmith_precompile(jobsmith_form LIKE jobsmith_core)
