target_sources(jobsmith_gui PRIVATE
    ActionRegistry.cpp ActionRegistry.h
    ActionTable.cpp ActionTable.h
    Banner.cpp Banner.h
    CellModel.cpp CellModel.h
    Confirm.cpp Confirm.h
    ElidingLabel.cpp ElidingLabel.h
    FoldingRow.cpp FoldingRow.h
    Parts.cpp Parts.h
    Pill.cpp Pill.h
    Views.cpp Views.h
)
