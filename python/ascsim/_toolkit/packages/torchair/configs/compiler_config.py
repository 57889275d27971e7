"""The options of the graph compiler."""


class CompilerConfig:
    def __init__(self) -> None:
        raise NotImplementedError("ascsim's torchair has no compiler: graphs are not simulated; run the model eagerly")
