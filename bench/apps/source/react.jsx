// A shop. Each route gets its data with a GET.
import { useEffect, useState } from "react";
import { createRoot } from "react-dom/client";
import { BrowserRouter, Link, Route, Routes, useParams } from "react-router";

function Product() {
  const { id = "0" } = useParams();
  const [item, setItem] = useState(null);
  useEffect(() => {
    fetch(`/api/items/${id}.json`)
      .then((response) => response.json())
      .then(setItem);
  }, [id]);
  if (!item) return <p>Loading…</p>;
  return (
    <main>
      <title>{item.title}</title>
      <h1>{item.title}</h1>
      {item.paragraphs.map((text) => (
        <p key={text}>{text}</p>
      ))}
      <nav>
        {item.related.map((other) => (
          <Link key={other} to={`/items/${other}`}>
            Item {other}
          </Link>
        ))}
      </nav>
    </main>
  );
}

createRoot(document.getElementById("app")).render(
  <BrowserRouter>
    <header>
      <Link to="/">Shop</Link>
    </header>
    <Routes>
      <Route path="/" element={<Product />} />
      <Route path="/items/:id" element={<Product />} />
    </Routes>
  </BrowserRouter>,
);
